import type { Expectations, TestOutcome } from '../../../../server/src/shared/tests.ts';

export interface Scores {
  /** How many searches expect a tool; the others have no part in these figures. */
  searches: number;
  recallAt5: number;
  meanReciprocalRank: number;
}

export function scoreTests(results: readonly (Expectations & TestOutcome)[]): Scores {
  const scored = results.filter(({ status, expect }) => (status === 'passed' || status === 'failed') && expect?.length);
  const mean = (measure: (expect: string[], returned: string[]) => number): number =>
    scored.reduce((sum, { expect, returned }) => sum + measure(expect!, returned), 0) / scored.length;
  return {
    searches: scored.length,
    recallAt5: mean(
      (expect, returned) => expect.filter((name) => returned.slice(0, 5).includes(name)).length / expect.length,
    ),
    meanReciprocalRank: mean(
      (expect, returned) => 1 / (returned.findIndex((name) => expect.includes(name)) + 1 || Infinity),
    ),
  };
}
