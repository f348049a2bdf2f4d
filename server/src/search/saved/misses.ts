import type { Path } from '../../shared/json.ts';
import { listOf, quote } from '../../shared/prose.ts';
import type { Search } from '../../shared/search.ts';
import type { Expectations } from '../../shared/tests.ts';
import type { Searcher } from '../searcher.ts';
import { whyNot } from '../why-not.ts';

export interface Miss {
  /** From the saved search to the expectation that was not met. */
  path: Path;
  name: string;
  reason: string;
}

/** `source` says who returned the names; only an offline result can be explained in full. */
export function findMisses(
  searcher: Searcher,
  search: Search,
  { expect, reject }: Expectations,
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
  const misses: Miss[] = [];
  if (expect?.length === 0 && returned.length > 0)
    misses.push({
      path: ['expect'],
      name: returned[0]!,
      reason: `Nothing should be returned, but the result was ${shown}.`,
    });
  expect?.forEach((name, index) => {
    if (!returned.includes(name)) misses.push({ path: ['expect', index], name, reason: explain(name) });
  });
  reject?.forEach((name, index) => {
    if (returned.includes(name))
      misses.push({
        path: ['reject', index],
        name,
        reason: `${quote(name)} is rejected, but was returned at rank ${returned.indexOf(name) + 1}.`,
      });
  });
  return misses;
}
