// Which tools a piece of code is a part of.
import type { Entry } from '../../../model/entry.ts';
import { memoize } from '../../../shared/memo.ts';
import type { Text, Value } from '../evaluation/values.ts';
import type { PackageReading } from '../package-reading.ts';
import type { Node } from '../syntax.ts';
import { nodesOf } from '../tools/origins.ts';

/** Two different users of a node are enough to name another for each. */
const usersInFile = memoize((reading: PackageReading) =>
  memoize((file: Node['file']) => {
    const users = new Map<Node, Entry[]>();
    for (const entry of reading.entriesTouching(file.path))
      for (const node of nodesOf(reading.definitionOf(entry)!.sighting)) {
        const known = users.get(node);
        if (!known) users.set(node, [entry]);
        else if (known.length === 1 && areTwoTools(known[0]!, entry)) known.push(entry);
      }
    return users;
  }),
);

export function otherUserOf(reading: PackageReading, node: Node, entry: Entry): Entry | undefined {
  return usersInFile(reading)(node.file)
    .get(node)
    ?.find((user) => areTwoTools(user, entry));
}

/** A tool that several requests send is an entry in each. */
function areTwoTools(one: Entry, other: Entry): boolean {
  return one !== other && (one.name === undefined || one.name !== other.name);
}

/** In how many places of one tool each node shows, as a constant does that two of its properties use. */
export const usesWithin = memoize((tool: Value): ReadonlyMap<Node, number> => {
  const uses = new Map<Node, number>();
  const count = (node: Node): unknown => uses.set(node, (uses.get(node) ?? 0) + 1);
  const visit = (value: Value): void => {
    if (value.kind === 'text') literalsIn(value).forEach(count);
    if (value.kind === 'scalar') count(value.at);
    if (value.kind === 'list' && value.literal) count(value.literal);
    if (value.kind === 'list') value.items.forEach(visit);
    if (value.kind !== 'dict' || value.type) return;
    const members = [...value.members.values()];
    const nodes = members.flatMap(({ written }) => (written ? [written.pair, written.holder] : []));
    new Set(value.literal ? [value.literal, ...nodes] : nodes).forEach(count);
    for (const member of members) visit(member.value);
  };
  visit(tool);
  return uses;
});

/** A part that comes more than twice is listed twice, since a text may be doubled again and again. */
function literalsIn(whole: Text): Node[] {
  const literals: Node[] = [];
  const visits = new Map<Text, number>();
  const waiting = [whole];
  for (const text of waiting) {
    const { at, tail, from = [] } = text;
    if (visits.set(text, (visits.get(text) ?? 0) + 1).get(text)! > 2) continue;
    // A text with its margin taken off stands at the literal too.
    if (tail?.literal === at && !from.some((part) => part.tail?.literal === at)) literals.push(at);
    for (const part of from) waiting.push(part);
  }
  return literals;
}
