import { asArray, asObject, isObject, valueAt, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import type { Catalog } from './catalog.ts';
import type { Spot } from './problem.ts';
import { inRequest } from './request.ts';

/** The breakpoints of a Converse request, in the order in which the API reads them. Nothing for any other catalog. */
export function cachePointsOf(catalog: Catalog): { place: Spot; ttl: Json }[] | undefined {
  const { converseRequest, entries } = catalog;
  if (!converseRequest) return undefined;
  const amongTools = entries
    .filter(({ kind, written }) => kind === 'other' && isCachePoint(written))
    .map((entry) => ({ place: { entry, path: ['cachePoint'], asWritten: true }, ttl: ttlOf(entry.written) }));
  const elsewhere = blocksOf(converseRequest)
    .filter(({ block }) => isCachePoint(block))
    .map(({ path, block }) => ({ place: { path: inRequest(catalog, ...path, 'cachePoint') }, ttl: ttlOf(block) }));
  return [...amongTools, ...elsewhere];
}

const isCachePoint = (block: Json | undefined): boolean => isObject(asObject(block)?.cachePoint);
const ttlOf = (block: Json | undefined): Json => valueAt(block, ['cachePoint', 'ttl']) ?? '5m';

/** Those of the system prompt, then those of each message. Paths lead from the request. */
const blocksOf = memoize((request: JsonObject): { path: Path; block: Json }[] =>
  [['system'], ...asArray(request.messages).map((_message, index) => ['messages', index, 'content'])].flatMap((path) =>
    asArray(valueAt(request, path)).map((block, index) => ({ path: [...path, index], block })),
  ),
);
