import { needsOf, type Expectations, type TestOutcome } from './tests.ts';

export interface Scores {
  /** How many searches expect a tool; the others have no part in these figures. */
  searches: number;
  recallAt5: number;
  meanReciprocalRank: number;
}

export function scoreTests(results: readonly (Expectations & TestOutcome)[]): Scores {
  const scored = results
    .filter(({ status }) => status === 'passed' || status === 'failed')
    .map(ranksOfNeeds)
    .filter((ranks) => ranks.length > 0);
  const mean = (measure: (ranks: number[]) => number): number =>
    scored.reduce((sum, ranks) => sum + measure(ranks), 0) / scored.length;
  return {
    searches: scored.length,
    recallAt5: mean((ranks) => ranks.filter((rank) => rank <= 5).length / ranks.length),
    meanReciprocalRank: mean((ranks) => 1 / Math.min(...ranks)),
  };
}

/** A loaded tool is as good as a first result. */
function ranksOfNeeds(result: Expectations & TestOutcome): number[] {
  const rankOf = (name: string): number =>
    result.loaded?.includes(name) ? 1 : result.returned.indexOf(name) + 1 || Infinity;
  return needsOf(result).map((need) => Math.min(...need.map(rankOf)));
}
