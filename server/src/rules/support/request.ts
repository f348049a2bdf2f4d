import type { Catalog } from '../../catalog/catalog.ts';
import type { Entry } from '../../catalog/entry.ts';
import { historyOf, type History } from '../../catalog/history.ts';
import { asArray, asObject, asString, type Path } from '../../catalog/json.ts';
import type { Report } from '../rule.ts';

const NO_REQUEST = {};

export function historyIn({ request }: Catalog): History {
  return historyOf(request ?? NO_REQUEST);
}

export function inRequest({ requestPath }: Catalog, ...path: Path): Path {
  return [...requestPath, ...path];
}

/** In the order in which the API reads them: tools, system, messages. */
export function breakpointsOf(catalog: Catalog): { place: Pick<Report, 'entry' | 'path'>; ttl: string }[] {
  const onTools = catalog.withBreakpoint.map(({ index, tool }) => ({
    place: { entry: index, path: ['cache_control'] },
    value: tool.cache_control,
  }));
  const elsewhere = historyIn(catalog).breakpoints.map(({ path, value }) => ({
    place: { path: inRequest(catalog, ...path) },
    value,
  }));
  return [...onTools, ...elsewhere].map(({ place, value }) => ({ place, ttl: asString(asObject(value)?.ttl) ?? '5m' }));
}

/** The index of the first caller that is code rather than Claude, or -1. */
export function codeCallerOf({ tool }: Entry): number {
  return asArray(tool.allowed_callers).findIndex((caller) => asString(caller)?.startsWith('code_execution_'));
}
