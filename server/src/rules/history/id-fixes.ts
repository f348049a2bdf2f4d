import type { Catalog } from '../../model/catalog.ts';
import { inRequest } from '../../model/request.ts';
import { toolBlocksOf } from '../../model/turns.ts';
import { valueAt, type JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote } from '../../shared/prose.ts';
import type { Fix } from '../rule.ts';
import { calledIdsIn } from './loose-ends.ts';

/** Ids that differ stay different: one that is taken gets a number. All the calls that share an id share its fix. */
export function idFixes(catalog: Catalog, { old, id: wanted }: { old: string; id: string }): Fix[] {
  const mentions = mentionsById(catalog.request!);
  // A result that has this id may be meant for this call, or for another.
  if (mentions.has(wanted) && !calledIdsIn(catalog).has(wanted)) return [];
  const { fixes, given, counts } = renamingIn(catalog);
  if (!fixes.has(old)) {
    let id = wanted;
    while (mentions.has(id) || given.has(id)) {
      counts.set(wanted, (counts.get(wanted) ?? 1) + 1);
      id = `${wanted}_${counts.get(wanted)}`;
    }
    given.add(id);
    fixes.set(old, {
      title: `Change to ${quote(id)}, here and wherever it is referred to`,
      batch: 'ids',
      changes: mentions.get(old)!.map(({ path }) => ({ op: 'set', path: inRequest(catalog, ...path), value: id })),
    });
  }
  return [fixes.get(old)!];
}

const renamingIn = memoize((_catalog: Catalog) => ({
  fixes: new Map<string, Fix>(),
  given: new Set<string>(),
  counts: new Map<string, number>(),
}));

/** A call that code makes names the server call which runs that code. */
const mentionsById = memoize((request: JsonObject) =>
  Map.groupBy(
    toolBlocksOf(request).flatMap(({ path, fields, idPath }) =>
      [idPath, ['caller', 'tool_id']].map((inner) => ({ id: valueAt(fields, inner), path: [...path, ...inner] })),
    ),
    ({ id }) => id,
  ),
);
