import type { Span } from '../../../shared/span.ts';
import { lineEnd, lineStart } from '../../../text/lines.ts';
import type { Parsed } from '../lowering.ts';
import type { Fault } from '../syntax.ts';

/** The nodes of either grammar whose children are statements. */
const BLOCKS = new Set(['program', 'statement_block', 'class_body', 'switch_case', 'module', 'block']);

/** In the order of the text. Sound parts of the tree are not visited. */
export function findFaults(root: Parsed, text: string): Fault[] {
  const faults: Fault[] = [];
  const waiting = root.hasError ? [{ node: root, statement: root }] : [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, statement } = next;
    const faulty = node.isError ? [] : node.children.filter(({ hasError }) => hasError);
    // A missing token that the grammar hides, such as the end of a line, shows only in its parent.
    if (faulty.length === 0)
      faults.push({ start: node.startIndex, end: node.endIndex, reach: reachOf(node, statement, text) });
    for (const child of faulty.filter((each) => !isShortType(each)).reverse())
      waiting.push({ node: child, statement: BLOCKS.has(node.type) ? child : statement });
  }
  return faults;
}

/** TypeScript's types are never evaluated, and the grammar lacks some valid ones. A longer one may have swallowed code. */
function isShortType({ type, startPosition, endPosition }: Parsed): boolean {
  return type === 'type_annotation' && startPosition.row === endPosition.row;
}

/** A fault in the head of a function or a class leaves its body as it is. */
function reachOf(fault: Parsed, statement: Parsed, text: string): Span {
  const body = (statement.childForFieldName('declaration') ?? statement).childForFieldName('body');
  const end = body && fault.endIndex <= body.startIndex ? body.startIndex : statement.endIndex;
  return { start: lineStart(text, statement.startIndex), end: lineEnd(text, end) };
}
