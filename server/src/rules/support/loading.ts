import type { Catalog, Listed } from '../../catalog/catalog.ts';
import type { Entry } from '../../catalog/entry.ts';
import { asObject, valueAt, type Path } from '../../catalog/json.ts';
import { addSearchTool, loadChanges } from '../../edit/deferral.ts';
import type { FollowUp } from '../../protocol.ts';
import type { Fix } from '../rule.ts';
import { nameOf } from './wording.ts';

/** The flag that defers an entry. */
export function flagPath({ tool }: Entry): Path {
  const holders = [
    [],
    ['default_config'],
    ...Object.keys(asObject(tool.configs) ?? {}).map((name) => ['configs', name]),
  ];
  return holders.map((holder) => [...holder, 'defer_loading']).find((path) => valueAt(tool, path) === true) ?? [];
}

export function loadFix(entry: Listed, safe = false): Fix {
  return {
    title: `Load ${nameOf(entry)} up front`,
    safe,
    edits: [{ entry: entry.index, changes: loadChanges(entry) }],
  };
}

export function addSearchToolFixes(): Fix[] {
  return [
    { title: 'Add the BM25 search tool', edits: [addSearchTool('bm25')] },
    { title: 'Add the regex search tool', edits: [addSearchTool('regex')] },
  ];
}

/** True unless the catalog has chosen regex search alone. */
export function mayBeSearchedByWords({ searchModes }: Catalog): boolean {
  return searchModes.length === 0 || searchModes.includes('bm25');
}

/** A file in another dialect has no flags, and is judged as if it were all deferred. */
export function isHiddenUntilFound({ isForeign }: Catalog, { kind, name, loading }: Entry): boolean {
  return kind === 'custom' && name !== undefined && (isForeign || loading === 'deferred');
}

export const SET_UP_SEARCH: FollowUp = { title: 'Set up tool search…', command: 'toolwright.setUpSearch' };
