import { isObject, valueAt } from '../../catalog/json.ts';
import { memoize } from '../../catalog/memo.ts';
import type { SourceFile } from '../../catalog/source-file.ts';
import { quote } from '../../prose.ts';
import { SEARCH_FIELD } from '../../protocol.ts';
import { SAVED_SEARCH_FIELDS, searchesPath, type SavedSearch } from '../../search/saved.ts';
import { describeExcess, describeProblem, findInvalidity, isValidLimit } from '../../search/validate.ts';
import type { Report, Rule } from '../rule.ts';
import { withSearches } from '../support/samples.ts';
import { fieldFaults, toReport } from '../support/shape-faults.ts';
import { SOURCES } from '../support/sources.ts';

export const invalidSearch: Rule = {
  id: 'invalid-search',
  severity: 'error',
  summary: 'A saved search is malformed, Python refuses its pattern, or its catalog cannot be read.',
  why: 'A saved search has exactly one of `query`, `pattern` and `task`. Patterns are in the dialect of Python, not of JavaScript.',
  apiMessage: 'Invalid regular expression pattern: missing ) at position 1',
  source: SOURCES.savedSearches,
  samples: { bad: withSearches({ pattern: '(?<verb>track)_' }), good: withSearches({ pattern: '(?P<verb>track)_' }) },
  checkSearches({ source, searches, catalog, report }): void {
    if (source.frame.value === undefined) return;
    if (!catalog) report({ path: ['catalog'], message: describeMissingCatalog(source) });
    const listFault = faultOfList(source, !source.holdsCatalog);
    if (listFault) report(listFault);
    for (const saved of searches) for (const fault of faultsOfSearch(saved)) report(fault);
  },
};

export function describeMissingCatalog({ frame }: SourceFile): string {
  const name = valueAt(frame.value, ['catalog']);
  return typeof name === 'string'
    ? `There is no catalog at ${quote(name)}, counting from this file's folder.`
    : 'This file needs a "catalog": the path to its tools.';
}

export function faultOfList(source: SourceFile, isRequired: boolean): Report | undefined {
  const path = searchesPath(source);
  const list = valueAt(source.frame.value, path);
  if (list !== undefined) return Array.isArray(list) ? undefined : { path, message: '"searches" must be a list.' };
  return isRequired ? { path, message: 'This file needs a "searches" list.' } : undefined;
}

export const faultsOfSearch = memoize(({ path, written, search }: SavedSearch): Report[] => {
  if (!isObject(written))
    return [{ path, message: `${quote(written)} is not a saved search. Each must be an object.` }];
  const faults = fieldFaults(written, SAVED_SEARCH_FIELDS, path).map((fault) => toReport(fault, 'This search'));
  if (faults.length > 0) return faults;
  if (!search) return [{ path, message: 'A saved search needs exactly one of "query", "pattern" and "task".' }];
  const problem = findInvalidity(search);
  if (!problem || (search.mode !== 'task' && describeExcess(search.mode, search.text))) return [];
  const key = search.limit === undefined || isValidLimit(search.limit) ? SEARCH_FIELD[search.mode] : 'limit';
  return [{ path: [...path, key], message: describeProblem(problem) }];
});
