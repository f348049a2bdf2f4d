import type { Path } from '../../shared/json.ts';
import { listOf, oneOf, quote } from '../../shared/prose.ts';
import type { Search } from '../../shared/search.ts';
import type { Expectations } from '../../shared/tests.ts';
import type { Searcher } from '../searcher.ts';
import { whyNot } from '../why-not.ts';
import { needsNoSearch, rankOf } from './standing.ts';

export interface Miss {
  /** From the saved search to the expectation that was not met. */
  path: Path;
  /** For `expectAny`, the tool that came nearest. */
  name: string;
  /** A tool was wanted and not found, as opposed to found and not wanted. */
  isAbsence: boolean;
  reason: string;
}

/** `source` says who returned the names; only an offline result can be explained in full. */
export function findMisses(
  searcher: Searcher,
  search: Search,
  { expect, expectAny, reject }: Expectations,
  returned: readonly string[],
  source: 'offline' | 'other',
): Miss[] {
  const shown = listOf(returned.slice(0, 5).map(quote), returned.length);
  const explain = (name: string): string => {
    const verdict = search.mode === 'task' ? undefined : whyNot(searcher, search, name);
    if (verdict && source === 'offline') return [verdict.summary, ...verdict.causes].join(' ');
    const outcome = `${quote(name)} was not returned; the result was ${returned.length > 0 ? shown : 'empty'}.`;
    return verdict ? [outcome, 'Offline:', verdict.summary, ...verdict.causes].join(' ') : outcome;
  };
  const isFound = (name: string): boolean => returned.includes(name) || needsNoSearch(searcher.catalog, name);
  const misses: Miss[] = [];
  if (expect?.length === 0 && returned.length > 0)
    misses.push({
      path: ['expect'],
      name: returned[0]!,
      isAbsence: false,
      reason: `Nothing should be returned, but the result was ${shown}.`,
    });
  expect?.forEach((name, index) => {
    if (!isFound(name)) misses.push({ path: ['expect', index], name, isAbsence: true, reason: explain(name) });
  });
  if (expectAny?.length && !expectAny.some(isFound)) {
    const name = nearestOf(searcher, search, expectAny);
    const preface = expectAny.length > 1 ? `None of ${oneOf(expectAny.map(quote))} was returned. ` : '';
    misses.push({ path: ['expectAny'], name, isAbsence: true, reason: preface + explain(name) });
  }
  reject?.forEach((name, index) => {
    if (returned.includes(name))
      misses.push({
        path: ['reject', index],
        name,
        isAbsence: false,
        reason: `${quote(name)} is rejected, but was returned at rank ${returned.indexOf(name) + 1}.`,
      });
  });
  return misses;
}

function nearestOf(searcher: Searcher, search: Search, names: readonly string[]): string {
  const ranks = names.map((name) => rankOf(searcher, search, name) ?? Infinity);
  return names[ranks.indexOf(Math.min(...ranks))]!;
}
