// Rewrites that keep the answer to "does it match anywhere?" and spare the engine from trying `.*` at every offset.
import { nodesIn, type Alternatives, type RegexNode } from './syntax.ts';

export function simplify(body: Alternatives): Alternatives {
  if ([...nodesIn(body)].some((node) => node.kind === 'reference')) return body;
  return body.map((sequence) => anchorLookaheads(trim(trim(sequence, 'start'), 'end')));
}

/** At either end, `.*` can match nothing and `.+` a single character. */
function trim(sequence: RegexNode[], side: 'start' | 'end'): RegexNode[] {
  const index = side === 'start' ? 0 : sequence.length - 1;
  const edge = sequence[index];
  if (edge?.kind === 'group' && !edge.atomic)
    return sequence.with(index, { ...edge, body: edge.body.map((inner) => trim(inner, side)) });
  if (edge?.kind !== 'repeat' || edge.greed === 'possessive' || edge.item.kind !== 'any') return sequence;
  return edge.min === 0 ? trim(sequence.toSpliced(index, 1), side) : sequence.with(index, { ...edge, max: edge.min });
}

/** If `(?=.*a)(?=.*b)` holds anywhere, it holds at the start of that line. */
function anchorLookaheads(sequence: RegexNode[]): RegexNode[] {
  if (sequence.length === 0 || !sequence.every(looksAnywhereAhead)) return sequence;
  const flags = { ignoreCase: false, multiline: true, dotAll: false, verbose: false, ascii: false };
  return [{ kind: 'anchor', anchor: '^', flags }, ...sequence];
}

function looksAnywhereAhead(node: RegexNode): boolean {
  if (node.kind !== 'look' || node.behind || node.negated) return false;
  return node.body.every(
    ([first]) =>
      first?.kind === 'repeat' && first.item.kind === 'any' && first.max === Infinity && first.greed !== 'possessive',
  );
}
