// The parser stops at the first fault. To read the rest, the faulty lines are blanked, which moves nothing else.
import { YAMLException } from 'js-yaml';
import type { SyntaxFault } from '../../model/problem.ts';
import { TOO_DEEP } from '../../shared/files.ts';
import { own } from '../../shared/json.ts';
import { Obstacle } from '../../shared/refusal.ts';
import type { Span } from '../../shared/span.ts';
import { lineEnd, lineStart } from '../../text/lines.ts';
import { parseNodes, type YamlNode } from './nodes.ts';

export interface Recovered {
  /** With the faulty lines blanked. */
  text: string;
  roots: YamlNode[];
  faults: SyntaxFault[];
  blanked: Span[];
}

/** Each costs a few more passes over the text. After the last, the rest of the text is given up. */
const MAX_FAULTS = 3;

const CLEARER: Record<string, string> = {
  'deficient indentation': 'this line is indented too little, or a quote or a bracket before it is not closed',
  'bad indentation of a mapping entry': 'this is indented wrongly, or is part of a text that has ": " and needs quotes',
  'can not read a block mapping entry; a multiline key may not be an implicit key': 'a key before this lacks its colon',
};

/** Throws an `Obstacle` if the text is nested too deeply. */
export function parseLeniently(original: string): Recovered {
  const faults: SyntaxFault[] = [];
  const blanked: Span[] = [];
  let text = original;
  let outcome = tryParse(text);
  while (!Array.isArray(outcome)) {
    if (faults.length < MAX_FAULTS) faults.push(outcome);
    const rest = { start: blanked.length > MAX_FAULTS ? 0 : lineBefore(text, outcome.offset), end: text.length };
    const best = bestRepair(text, blanked.length < MAX_FAULTS ? suspects(text, outcome.offset) : [rest]);
    blanked.push(best.span);
    ({ text, outcome } = best);
  }
  return { text, roots: outcome, faults: withoutEchoes(faults, blanked), blanked };
}

/** A fault right after a blanked line is most likely the same fault. */
function withoutEchoes(faults: readonly SyntaxFault[], blanked: readonly Span[]): SyntaxFault[] {
  return faults.filter(({ offset }, index) => index === 0 || offset > blanked[index - 1]!.end + 200);
}

function tryParse(text: string): YamlNode[] | SyntaxFault {
  try {
    return parseNodes(text);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw new Obstacle(TOO_DEEP);
    return {
      offset: Math.min(error.mark?.position ?? 0, text.length),
      problem: own(CLEARER, error.reason) ?? error.reason,
    };
  }
}

interface Repair {
  span: Span;
  text: string;
  outcome: YamlNode[] | SyntaxFault;
}

/** The first that mends the text, or else the one that gets furthest. */
function bestRepair(broken: string, spans: readonly Span[]): Repair {
  let best: (Repair & { outcome: SyntaxFault }) | undefined;
  for (const span of spans) {
    const spaces = broken.slice(span.start, span.end).replace(/[^\r\n]/g, ' ');
    const text = broken.slice(0, span.start) + spaces + broken.slice(span.end);
    const outcome = tryParse(text);
    if (Array.isArray(outcome)) return { span, text, outcome };
    if (!best || outcome.offset > best.outcome.offset) best = { span, text, outcome };
  }
  return best!;
}

/** A fault often shows only on the next line. Either line may be to blame, or one that they are indented under. */
function suspects(text: string, offset: number): Span[] {
  const lines = [lineBefore(text, offset), lineStart(text, offset)];
  const parents = lines.map((line) => parentOf(text, line));
  return [...new Set([...lines, ...parents, parentOf(text, parents[0]!)])].map((line) => memberAt(text, line));
}

function lineBefore(text: string, offset: number): number {
  let line = lineStart(text, offset);
  do line = lineStart(text, Math.max(0, line - 1));
  while (line > 0 && isEmptyLine(text, line));
  return line;
}

function parentOf(text: string, line: number): number {
  const depth = depthOf(text, line);
  let parent = lineBefore(text, line);
  while (parent > 0 && depthOf(text, parent) >= depth) parent = lineBefore(text, parent);
  return parent;
}

/** A line without its dashes, and the lines that are indented under it. */
function memberAt(text: string, line: number): Span {
  const depth = depthOf(text, line);
  let end = lineEnd(text, line);
  // A tab is no indentation, so it does not show what stands under the line.
  if (text[line + depth] === '\t') return { start: line, end };
  for (let next = text.indexOf('\n', end) + 1; next > 0; next = text.indexOf('\n', next) + 1) {
    if (isEmptyLine(text, next)) continue;
    if (depthOf(text, next) <= depth) break;
    end = lineEnd(text, next);
  }
  return { start: line + depth, end };
}

/** The column after a line's indentation and dashes. */
function depthOf(text: string, line: number): number {
  return /^ *(?:- +)*/.exec(text.slice(line, lineEnd(text, line)))![0].length;
}

function isEmptyLine(text: string, line: number): boolean {
  return /^\s*(#|$)/.test(text.slice(line, lineEnd(text, line)));
}
