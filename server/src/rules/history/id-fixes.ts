import type { Catalog } from '../../model/catalog.ts';
import { inRequest } from '../../model/request.ts';
import { toolBlocksOf } from '../../model/turns.ts';
import { valueAt, type JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote } from '../../shared/prose.ts';
import type { Fix } from '../rule.ts';

export function idFixes(catalog: Catalog, { old, id }: { old: string; id: string }): Fix[] {
  const mentions = mentionsById(catalog.request!);
  if (mentions.has(id)) return [];
  const changes = mentions
    .get(old)!
    .map(({ path }) => ({ op: 'set' as const, path: inRequest(catalog, ...path), value: id }));
  return [{ title: `Change to ${quote(id)}, here and wherever it is referred to`, changes }];
}

/** A call that code makes names the server call which runs that code. */
const mentionsById = memoize((request: JsonObject) =>
  Map.groupBy(
    toolBlocksOf(request).flatMap(({ path, fields, idPath }) =>
      [idPath, ['caller', 'tool_id']].map((inner) => ({ id: valueAt(fields, inner), path: [...path, ...inner] })),
    ),
    ({ id }) => id,
  ),
);
