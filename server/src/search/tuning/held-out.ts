// A line mends the searches that it was made from almost by definition. Only others can show what it is worth.
import type { Gain } from '../../shared/tuning.ts';
import { stemsOf } from '../words.ts';
import { countPassing, demandsOf, isHelpedByWords, type Goal } from './demands.ts';
import { tune, type Task } from './tuner.ts';
import type { Variant } from './variant.ts';

/** Of fewer, one search would move the figure by more than ten points. */
const LEAST_HELD_OUT = 10;

/** Tunes once more, from no lines at all and without some of the queries. Nothing if too few can be spared. */
export function* measureHeldOut(tuned: Variant, { goals, canChange }: Task): Generator<void, Gain | undefined> {
  const queries = goals.filter(({ search }) => search.mode === 'bm25');
  const heldOut = holdOut(tuned, queries);
  if (heldOut.size < LEAST_HELD_OUT) return undefined;
  const variant = tuned.untuned();
  const results = yield* variant.run(queries);
  const retuned = yield* tune({ variant, results }, { goals: queries.filter((goal) => !heldOut.has(goal)), canChange });
  const unseen = [...heldOut];
  return {
    searches: unseen.length,
    before: countPassing(variant.catalog, unseen, results) / unseen.length,
    after: countPassing(variant.catalog, unseen, yield* retuned.variant.run(unseen)) / unseen.length,
  };
}

/** The second of each three queries for a tool. Queries of the same words go together, or they would not be unseen. */
function holdOut({ catalog }: Variant, queries: readonly Goal[]): Set<Goal> {
  const alike = Map.groupBy(queries, ({ search }) => [...new Set(stemsOf(search.text))].sort().join(' '));
  const byTool = Map.groupBy(alike.values(), ([goal]) => demandsOf(catalog, goal!).find(isHelpedByWords)?.names[0]);
  byTool.delete(undefined);
  return new Set([...byTool.values()].flatMap((groups) => groups.filter((_group, place) => place % 3 === 1).flat()));
}
