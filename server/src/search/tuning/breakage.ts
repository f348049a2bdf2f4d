import type { SavedSearch } from '../saved/saved-search.ts';
import type { Searcher } from '../searcher.ts';
import { stemsOf } from '../words.ts';
import { demandsOf, isMet, type Goal, type Results } from './demands.ts';

/** Whether a few words on one tool cost a saved search anything. Of the queries, only those that hold one are run. */
export function breaksASearch(
  before: Searcher,
  after: Searcher,
  saved: readonly SavedSearch[],
  words: readonly string[],
): boolean {
  const stems = new Set(stemsOf(words.join(' ')));
  const goals = saved.filter(
    (each): each is SavedSearch & Goal =>
      each.search?.mode === 'regex' ||
      (each.search?.mode === 'bm25' && stemsOf(each.search.text).some((stem) => stems.has(stem))),
  );
  const [old, fresh] = [resultsOn(before, goals), resultsOn(after, goals)];
  return goals
    .flatMap((goal) => demandsOf(before.catalog, goal))
    .some((demand) => isMet(demand, old) && !isMet(demand, fresh));
}

function resultsOn(searcher: Searcher, goals: readonly Goal[]): Results {
  return new Map(
    goals.flatMap((goal) => {
      const answer = searcher.rank(goal.search);
      return 'status' in answer ? [] : [[goal, answer.returned] as const];
    }),
  );
}
