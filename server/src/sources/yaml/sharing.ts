// Which entries a piece of YAML is part of, through aliases and merge keys.
import { isTool, type Entry } from '../../model/entry.ts';
import { memoize } from '../../shared/memo.ts';
import type { YamlNode } from './nodes.ts';
import type { YamlReading } from './reading.ts';

export const entriesByNode = memoize(
  (reading: YamlReading) => new Map(Array.from(reading.entries, (entry) => [reading.nodeOf(entry), entry])),
);

/** The entry in whose text a node stands, or else its document. */
export function homeOf(reading: YamlReading, node: YamlNode): YamlNode {
  return !node.parent || entriesByNode(reading).has(node) ? node : homeOf(reading, node.parent);
}

/** The entries that a change to a node would change. */
export function usersOf(reading: YamlReading, node: YamlNode): ReadonlySet<Entry> {
  return usersByNode(reading).get(node) ?? new Set();
}

const usersByNode = memoize((reading: YamlReading) => {
  const { values } = reading;
  const users = new Map<YamlNode, Set<Entry>>();
  const addUser = (node: YamlNode, entry: Entry): void => {
    users.set(node, (users.get(node) ?? new Set<Entry>()).add(entry));
    for (const merged of values.mergedInto(node)) addUser(merged, entry);
  };
  const visit = (written: YamlNode, entry: Entry): void => {
    addUser(written, entry);
    if (written.kind === 'alias') addUser(values.resolve(written), entry);
    for (const [, child] of values.members(written)) visit(child, entry);
  };
  for (const entry of reading.entries) if (isTool(entry)) visit(reading.nodeOf(entry), entry);
  return users;
});
