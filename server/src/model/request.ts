import { asArray, asObject, asString, valueAt, type Json, type Path } from '../shared/json.ts';
import type { Catalog } from './catalog.ts';
import type { Entry } from './entry.ts';
import { historyOf, type History } from './history.ts';
import type { Spot } from './problem.ts';

const NO_REQUEST = {};

export function historyIn({ request }: Catalog): History {
  return historyOf(request ?? NO_REQUEST);
}

export function inRequest({ envelope }: Catalog, ...path: Path): Path {
  return [...(envelope?.path ?? []), ...path];
}

/** Where a request may name a tool, outside its list. */
export function namesInRequest(catalog: Catalog): Path[] {
  const { references, calls, definitions } = historyIn(catalog);
  return [
    ['tool_choice', 'name'],
    ['tool_choice', 'function', 'name'],
    ['toolConfig', 'toolChoice', 'tool', 'name'],
    ...references.map(({ path }) => path),
    ...calls,
    ...definitions.map(({ path }) => [...path, 'name']),
  ];
}

export interface Forcing {
  /** Absent when any tool will do. */
  name: string | undefined;
  path: Path;
  namePath: Path;
  /** What Converse passes on to the model is inferred. */
  severity: 'error' | 'warning';
}

/** The call that a Messages or Converse request forces, if it forces one. */
export function forcingIn(catalog: Catalog): Forcing | undefined {
  const { type, name } = asObject(catalog.request?.tool_choice) ?? {};
  if (type === 'any' || type === 'tool') {
    const path = inRequest(catalog, 'tool_choice');
    return { name: type === 'tool' ? asString(name) : undefined, path, namePath: [...path, 'name'], severity: 'error' };
  }
  const { any, tool } = asObject(valueAt(catalog.converseRequest, ['toolConfig', 'toolChoice'])) ?? {};
  if (!any && !tool) return undefined;
  const path = inRequest(catalog, 'toolConfig', 'toolChoice');
  return { name: asString(asObject(tool)?.name), path, namePath: [...path, 'tool', 'name'], severity: 'warning' };
}

/** In the order in which the API reads them: tools, system, messages. */
export function breakpointsOf(catalog: Catalog): { place: Spot; ttl: Json }[] {
  const onTools = catalog.tally.withBreakpoint.map((entry) => ({
    place: { entry, path: ['cache_control'] },
    value: entry.tool.cache_control,
  }));
  const elsewhere = historyIn(catalog).breakpoints.map(({ path, value }) => ({
    place: { path: inRequest(catalog, ...path) },
    value,
  }));
  return [...onTools, ...elsewhere].map(({ place, value }) => ({ place, ttl: asObject(value)?.ttl ?? '5m' }));
}

/** The index of the first caller that is code rather than Claude, or -1. */
export function codeCallerOf({ tool }: Entry): number {
  return asArray(tool.allowed_callers).findIndex((caller) => asString(caller)?.startsWith('code_execution_'));
}
