// Where the two engines differ in ways that no rewriting mends.
import { nodesIn, Untranslatable, widthOf, type Alternatives, type ParsedPattern, type RegexNode } from './syntax.ts';

/** Returns whether a backreference ignores case, for which the subject's own case has to be folded. */
export function checkTranslatable({ body, groups }: ParsedPattern): boolean {
  const nodes = [...nodesIn(body)];
  const repeatsNothing = (node: RegexNode): boolean =>
    node.kind === 'repeat' && node.min !== node.max && widthOf([[node.item]], groups)[0] === 0;
  if (nodes.some((node) => node.kind === 'conditional')) throw new Untranslatable('a conditional group');

  // Python takes one empty round of such a repeat where JavaScript takes none, which shows once a match is final.
  const isFinal = (node: RegexNode): boolean =>
    (node.kind === 'group' && node.atomic === true) || (node.kind === 'repeat' && node.greed === 'possessive');
  if (nodes.some((node) => isFinal(node) && [...nodesIn([[node]])].some(repeatsNothing))) {
    throw new Untranslatable('an atomic or possessive repeat of something that can be empty');
  }

  const references = nodes.filter((node) => node.kind === 'reference');
  if (references.length === 0) return false;
  if (nodes.some(repeatsNothing))
    throw new Untranslatable('a backreference beside a repeat of something that can be empty');
  groupsSetAfter(body, new Set());
  if (!references.some((node) => node.flags.ignoreCase)) return false;
  if (nodes.some((node) => 'flags' in node && (!node.flags.ignoreCase || node.flags.ascii))) {
    throw new Untranslatable('a backreference in a pattern that changes how case is compared');
  }
  return true;
}

/** A reference to an unset group fails in Python and matches nothing at all in JavaScript. */
function groupsSetAfter(body: Alternatives, before: ReadonlySet<number>): ReadonlySet<number> {
  const outcomes = body.map((sequence) => sequence.reduce((set, node) => groupsSetAfterNode(node, set), before));
  return new Set([...outcomes[0]!].filter((number) => outcomes.every((set) => set.has(number))));
}

function groupsSetAfterNode(node: RegexNode, before: ReadonlySet<number>): ReadonlySet<number> {
  if (node.kind === 'reference' && !before.has(node.number))
    throw new Untranslatable('a backreference to a group that may not have matched');
  if (node.kind === 'repeat') {
    const after = groupsSetAfterNode(node.item, before);
    return node.min > 0 ? after : before;
  }
  if (!('body' in node)) return before;
  const after = groupsSetAfter(node.body, before);
  if (node.kind === 'look') return node.negated || node.behind ? before : after;
  return node.kind === 'group' && node.number ? new Set([...after, node.number]) : after;
}
