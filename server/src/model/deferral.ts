import { SEARCH_TOOLS } from '../api/tool-types.ts';
import { asObject, valueAt, type Path } from '../shared/json.ts';
import type { SearchMode } from '../shared/search.ts';
import type { CatalogEdit } from './catalog-edit.ts';
import type { Catalog } from './catalog.ts';
import type { Change } from './change.ts';
import { ALWAYS_LOAD, isForMcpClient } from './dialect.ts';
import type { Entry } from './entry.ts';
import { loadingOfServed, membersOf, type Loading } from './loading.ts';

const FLAG = 'defer_loading';

/** The search tool must stay loaded, and the API gives `wait` no flag. */
export function canDefer({ kind, builtIn }: Entry): boolean {
  if (!builtIn) return kind === 'custom';
  return kind === 'toolset' || (builtIn.search === undefined && FLAG in builtIn.fields);
}

/** `isKept` picks the tools of an MCP toolset that stay loaded, out of those it names and the `extra` ones. */
export function deferChanges(
  entry: Entry,
  isKept: (name: string) => boolean = () => false,
  extra: readonly string[] = [],
): Change[] {
  const { tool, builtIn } = entry;
  if (isForMcpClient(entry.dialect)) return loadingInClient(entry) === 'loaded' ? [dropAlwaysLoad(entry)] : [];
  if (!builtIn || entry.kind !== 'toolset') {
    return tool[FLAG] === true
      ? []
      : [{ op: 'set', path: [FLAG], value: true, after: tool.description === undefined ? 'name' : 'description' }];
  }
  const setTo = (value: boolean, ...path: string[]): Change[] =>
    valueAt(tool, [...path, FLAG]) === value ? [] : [{ op: 'set', path: [...path, FLAG], value }];
  const members = membersOf(tool, builtIn);
  if (builtIn.members) return members.flatMap(({ name, enabled }) => (enabled ? setTo(true, 'configs', name!) : []));

  const names = new Set([
    ...Object.keys(asObject(tool.configs) ?? {}),
    ...members.flatMap(({ name }) => name ?? []),
    ...extra,
  ]);
  const exceptions = [...names].flatMap((name) => {
    if (isKept(name)) return setTo(false, 'configs', name);
    return valueAt(tool, ['configs', name, FLAG]) === false ? [dropFlag(entry, 'configs', name)] : [];
  });
  return [...setTo(true, 'default_config'), ...exceptions];
}

export function loadChanges(entry: Entry): Change[] {
  const { tool } = entry;
  if (isForMcpClient(entry.dialect))
    return loadingInClient(entry) === 'loaded' ? [] : [{ op: 'set', path: ['_meta', ALWAYS_LOAD], value: true }];
  if (entry.kind !== 'toolset') return tool[FLAG] === true ? [{ op: 'remove', path: [FLAG] }] : [];
  const holders = [['default_config'], ...Object.keys(asObject(tool.configs) ?? {}).map((name) => ['configs', name])];
  return holders.filter((path) => valueAt(tool, [...path, FLAG]) === true).map((path) => dropFlag(entry, ...path));
}

/** A saved list of MCP tools is counted as it would be once converted, but a client goes by its `_meta`. */
export function loadingInClient({ dialect, written, loading }: Entry): Loading {
  return isForMcpClient(dialect) ? loadingOfServed(written) : loading;
}

function dropAlwaysLoad({ written }: Entry): Change {
  const isOnlyKey = Object.keys(asObject(valueAt(written, ['_meta'])) ?? {}).length === 1;
  return { op: 'remove', path: isOnlyKey ? ['_meta'] : ['_meta', ALWAYS_LOAD] };
}

/** A config that held nothing but the flag goes with it. */
function dropFlag({ tool }: Entry, ...holder: string[]): Change {
  const isOnlyKey = Object.keys(asObject(valueAt(tool, holder)) ?? {}).length === 1;
  return { op: 'remove', path: isOnlyKey ? holder : [...holder, FLAG] };
}

export function addSearchTool({ lists }: Catalog, mode: SearchMode): CatalogEdit {
  return { add: [SEARCH_TOOLS[mode]], list: lists[0]!, at: 'first' };
}

export function switchSearchTool(mode: SearchMode): Change[] {
  return Object.entries(SEARCH_TOOLS[mode]).map(([key, value]) => ({ op: 'set', path: [key], value }));
}

/** The flag that defers an entry. */
export function flagPath({ tool }: Entry): Path {
  const holders = [
    [],
    ['default_config'],
    ...Object.keys(asObject(tool.configs) ?? {}).map((name) => ['configs', name]),
  ];
  return holders.map((holder) => [...holder, 'defer_loading']).find((path) => valueAt(tool, path) === true) ?? [];
}
