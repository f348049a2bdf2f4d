// Which tools a piece of code is a part of.
import type { Entry } from '../../../model/entry.ts';
import { memoize } from '../../../shared/memo.ts';
import type { PackageReading } from '../package-reading.ts';
import type { Node } from '../syntax.ts';
import { nodesOf } from '../tools/origins.ts';

const usersInFile = memoize((reading: PackageReading) =>
  memoize((file: Node['file']) => {
    const users = new Map<Node, Entry[]>();
    for (const entry of reading.entriesTouching(file.path))
      for (const node of nodesOf(reading.definitionOf(entry)!.sighting)) {
        if (!users.has(node)) users.set(node, []);
        users.get(node)!.push(entry);
      }
    return users;
  }),
);

export function usersOf(reading: PackageReading, node: Node): readonly Entry[] {
  return usersInFile(reading)(node.file).get(node) ?? [];
}
