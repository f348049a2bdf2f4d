import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { valueAt } from '../catalog/json.ts';
import type { Change } from '../edit/change.ts';
import {
  DEFAULT_LIMIT,
  SEARCHES_SUFFIX,
  type Expectations,
  type JsonObject,
  type Refusal,
  type Search,
} from '../protocol.ts';
import { searchesPath, toWritten } from '../search/saved.ts';
import type { Document } from './document.ts';
import { changeOrCreate, type FileEdit } from './file-edit.ts';

export function searchesFileFor(catalogPath: string): string {
  return catalogPath.replace(/(\.json[cl]?)?$/, SEARCHES_SUFFIX);
}

/** Adds searches to the catalog's own list if it has one, and else to `NAME.searches.json` beside it. */
export function saveSearches(
  catalog: Document,
  searches: readonly (Expectations & { search: Search })[],
  path?: string,
): FileEdit | Refusal {
  const hasOwnList =
    (path ?? catalog.path) === catalog.path &&
    Array.isArray(valueAt(catalog.source.frame.value, searchesPath(catalog.source)));
  if (!hasOwnList && !isAbsolute(catalog.path))
    return { refused: 'Save the catalog first, so that its searches can name it.' };
  const file = path ?? searchesFileFor(catalog.path);
  const target = hasOwnList ? catalog : catalog.workspace.load(file);
  if (target?.role === 'catalog' && !hasOwnList)
    return {
      refused: `${basename(file)} is a catalog. Searches go in a file of their own, such as NAME${SEARCHES_SUFFIX}.`,
    };
  const isBlank = !target || target.source.buffer.text.trim() === '';
  if (
    !isBlank &&
    (target.source.frame.value === undefined || catalog.workspace.catalogOf(target)?.path !== catalog.path)
  ) {
    return { refused: `${basename(file)} is not valid JSON, or does not belong to this catalog.` };
  }

  const listPath = target ? searchesPath(target.source) : ['searches'];
  const keyOf = ({ mode, text, limit = DEFAULT_LIMIT }: Search): string => `${mode} ${limit} ${text}`;
  const saved = new Map(target?.savedSearches.map((existing) => [existing.search && keyOf(existing.search), existing]));
  const changes: Change[] = [];
  const added: JsonObject[] = [];
  for (const { search, expect = [], reject } of searches) {
    const existing = saved.get(keyOf(search));
    if (!existing) added.push(toWritten(search, { expect, reject }));
    else
      for (const name of expect)
        if (!existing.expect?.includes(name))
          changes.push({ op: 'append', path: [...existing.path, 'expect'], value: name });
  }
  if (added.length > 0) changes.push({ op: 'append', path: listPath, value: added[0]!, more: added.slice(1) });
  return changeOrCreate(
    target,
    file,
    { catalog: relative(dirname(file), catalog.path).replaceAll(sep, '/'), searches: [] },
    changes,
  );
}
