import { fieldFaults } from '../../api/shape-faults.ts';
import { SAVED_SEARCH_FIELDS, type SavedSearch, type SearchList } from '../../search/saved/saved-search.ts';
import { describeExcess, describeProblem, findInvalidity, isValidLimit } from '../../search/validate.ts';
import { isObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote } from '../../shared/prose.ts';
import { SEARCH_FIELD } from '../../shared/search.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Report, Rule } from '../rule.ts';
import { withSearches } from '../samples.ts';
import { toReport } from '../shape-reports.ts';

export const invalidSearch: Rule = {
  id: 'invalid-search',
  severity: 'error',
  summary: 'A saved search is malformed, Python refuses its pattern, or its catalog cannot be read.',
  why: 'A saved search has exactly one of `query`, `pattern` and `task`. Patterns are in the dialect of Python, not of JavaScript.',
  apiMessage: 'Invalid regular expression pattern: missing ) at position 1',
  evidence: EVIDENCE.savedSearches,
  fixability: 'safe',
  samples: { bad: withSearches({ pattern: '(?<verb>track)_' }), good: withSearches({ pattern: '(?P<verb>track)_' }) },
  checkSearches(context): void {
    const { searches, catalog, namesCatalog, report } = context;
    if (!catalog) report({ path: ['catalog'], message: describeMissingCatalog(context) });
    const listFault = faultOfList(context, namesCatalog);
    if (listFault) report(listFault);
    for (const saved of searches) for (const fault of faultsOfSearch(saved)) report(fault);
  },
};

export function describeMissingCatalog({ catalogName: name }: SearchList): string {
  return typeof name === 'string'
    ? `There is no catalog at ${quote(name)}, counting from this file's folder.`
    : 'This file needs a "catalog": the path to its tools.';
}

export function faultOfList({ path, written: list }: SearchList, isRequired: boolean): Report | undefined {
  if (list !== undefined) return Array.isArray(list) ? undefined : { path, message: '"searches" must be a list.' };
  return isRequired ? { path, message: 'This file needs a "searches" list.' } : undefined;
}

export const faultsOfSearch = memoize(({ path, written, search, expectAny }: SavedSearch): Report[] => {
  if (!isObject(written))
    return [{ path, message: `${quote(written)} is not a saved search. Each must be an object.` }];
  const faults = fieldFaults(written, SAVED_SEARCH_FIELDS, path).map((fault) => toReport(fault, 'This search'));
  if (faults.length > 0) return faults;
  if (!search) return [{ path, message: 'A saved search needs exactly one of "query", "pattern" and "task".' }];
  if (expectAny?.length === 0)
    return [{ path: [...path, 'expectAny'], message: '"expectAny" names no tool, so this search could never pass.' }];
  const problem = findInvalidity(search);
  if (!problem || (search.mode !== 'task' && describeExcess(search.mode, search.text))) return [];
  const key = search.limit === undefined || isValidLimit(search.limit) ? SEARCH_FIELD[search.mode] : 'limit';
  return [{ path: [...path, key], message: describeProblem(problem) }];
});
