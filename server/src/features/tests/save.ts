import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import type { Change } from '../../model/change.ts';
import { searchKey, toWritten, type SavedSearch } from '../../search/saved/saved-search.ts';
import { SEARCHES_SUFFIX } from '../../shared/files.ts';
import { valueAt } from '../../shared/json.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Search } from '../../shared/search.ts';
import type { Document } from '../../workspace/document.ts';
import { searchesFileFor } from '../../workspace/related.ts';
import { whyUnparsed } from '../../workspace/unread.ts';
import { pathNamedBy, type Workspace } from '../../workspace/workspace.ts';
import { changeOrCreate, notChanged, type FileEdit } from '../writing/file-edit.ts';

export interface Expectation {
  search: Search;
  expect: string[];
}

/** The tools that the search expects now, all or any of them, if it is saved already. */
export function expectedBy(workspace: Workspace, catalog: Document, search: Search): string[] | undefined {
  const [saved] = savedAs(homeOf(workspace, catalog, search), search);
  return saved?.expectAny ? [...new Set([...(saved.expect ?? []), ...saved.expectAny])] : saved?.expect;
}

/** Saves a search so that it expects exactly these tools, whatever it expected or rejected before. */
export function saveSearch(
  workspace: Workspace,
  catalog: Document,
  { search, expect }: Expectation,
): FileEdit | Refusal {
  const target = homeOf(workspace, catalog, search);
  const existing = savedAs(target, search);
  const changes = existing.flatMap((saved) => expectExactly(saved, expect));
  return write(workspace, catalog, target, changes, existing.length > 0 ? [] : [{ search, expect }]);
}

/**
 * Adds searches to a file, and tools to what its searches expect. What the author wrote wins: a search that rejects one
 * of the tools, or expects nothing, is left as it is and returned among the `contradicted`. A tool in a search's
 * `expectAny` is expected already, and to demand it would make the search stricter.
 */
export function addSearches(
  workspace: Workspace,
  catalog: Document,
  path: string,
  expectations: readonly Expectation[],
): { edit: FileEdit; contradicted: Search[] } | Refusal {
  const target = workspace.loadOrBlank(path);
  const byKey = new Map(target.searchList.searches.map((saved) => [saved.search && searchKey(saved.search), saved]));
  const changes: Change[] = [];
  const added: Expectation[] = [];
  const contradicted: Search[] = [];
  for (const { search, expect } of expectations) {
    const saved = byKey.get(searchKey(search));
    if (!saved) added.push({ search, expect });
    else if (saved.expect?.length === 0 || expect.some((name) => saved.reject?.includes(name)))
      contradicted.push(search);
    else
      changes.push(
        ...expectAlso(
          saved,
          expect.filter((name) => !saved.expectAny?.includes(name)),
        ),
      );
  }
  const edit = write(workspace, catalog, target, changes, added);
  return 'refused' in edit ? edit : { edit, contradicted };
}

function savedAs({ searchList }: Document, search: Search): SavedSearch[] {
  return searchList.searches.filter((saved) => saved.search && searchKey(saved.search) === searchKey(search));
}

function hasOwnList({ searchList }: Document): boolean {
  return Array.isArray(searchList.written);
}

/** Where the search is saved already; or else the catalog's own list if it has one; or else `NAME.searches.json`. */
function homeOf(workspace: Workspace, catalog: Document, search: Search): Document {
  const sibling = workspace.loadOrBlank(searchesFileFor(catalog));
  const homes = hasOwnList(catalog) ? [catalog, sibling] : [sibling];
  return homes.find((home) => savedAs(home, search).length > 0) ?? homes[0]!;
}

function expectAlso({ path, written }: SavedSearch, names: readonly string[]): Change[] {
  const present = [valueAt(written, ['expect'])].flat();
  const [value, ...more] = names.filter((name) => !present.includes(name));
  return value === undefined ? [] : [{ op: 'append', path: [...path, 'expect'], value, more }];
}

function expectExactly(saved: SavedSearch, names: readonly string[]): Change[] {
  const removeFrom = (key: 'expect' | 'reject', goes: (name: string) => boolean): Change[] =>
    (saved[key] ?? [])
      .flatMap((name, index): Change[] => (goes(name) ? [{ op: 'remove', path: [...saved.path, key, index] }] : []))
      .reverse();
  const isPicked = (name: string): boolean => names.includes(name);
  const expecting: Change[] = saved.expect
    ? [...expectAlso(saved, names), ...removeFrom('expect', (name) => !isPicked(name))]
    : [{ op: 'set', path: [...saved.path, 'expect'], value: [...names] }];
  const rejecting: Change[] =
    saved.reject?.length && saved.reject.every(isPicked)
      ? [{ op: 'remove', path: [...saved.path, 'reject'] }]
      : removeFrom('reject', isPicked);
  const hasAny = valueAt(saved.written, ['expectAny']) !== undefined;
  const replaced: Change[] = hasAny ? [{ op: 'remove', path: [...saved.path, 'expectAny'] }] : [];
  return [...expecting, ...rejecting, ...replaced];
}

function write(
  workspace: Workspace,
  catalog: Document,
  target: Document,
  changes: readonly Change[],
  added: readonly Expectation[],
): FileEdit | Refusal {
  const refusal = target === catalog && hasOwnList(catalog) ? undefined : refusalToHold(workspace, catalog, target);
  if (refusal) return refusal;
  const [value, ...more] = added.map(({ search, expect }) => toWritten(search, { expect }));
  const additions: Change[] = value ? [{ op: 'append', path: target.searchList.path, value, more }] : [];
  return changeOrCreate(target, { catalog: nameFrom(target, catalog), searches: [] }, [...changes, ...additions]);
}

/** The slash after a folder is what shows, in a file of any name, that it names a catalog. */
function nameFrom(target: Document, catalog: Document): string {
  const path = relative(dirname(target.path), catalog.path).replaceAll(sep, '/');
  if (path === '') return '.';
  return catalog.gathering ? `${path}/` : path;
}

function refusalToHold(workspace: Workspace, catalog: Document, target: Document): Refusal | undefined {
  if (!isAbsolute(catalog.path)) return { refused: 'Save the catalog first, so that its searches can name it.' };
  if (target.role === 'catalog')
    return notChanged(target, `It is a catalog. Searches go in a file of their own, such as NAME${SEARCHES_SUFFIX}.`);
  const namesCatalog =
    target.source.outer.value !== undefined &&
    (pathNamedBy(target) === catalog.path || workspace.catalogOf(target) === catalog);
  if (target.isBlank || namesCatalog) return undefined;
  return notChanged(target, whyUnparsed(target) ?? `It does not hold the saved searches of ${basename(catalog.path)}.`);
}
