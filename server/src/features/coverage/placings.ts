// Turns the results of searches around, to tell for each tool how it fared.
import type { Fate, Placing } from '../../shared/coverage.ts';
import { needsOf, type TestOutcome } from '../../shared/tests.ts';
import type { Trial } from './trials.ts';

export type NamedPlacing = Placing & { name: string };

/** By the name of each tool that a search expects. */
export function placingsByTool(trials: readonly Trial[]): Map<string, NamedPlacing[]> {
  return Map.groupBy(trials.flatMap(placingsIn), ({ name }) => name);
}

export function placingsIn({ saved, outcome }: Trial): NamedPlacing[] {
  const { search } = saved;
  if (!search || outcome.status === 'invalid') return [];
  const needs = needsOf(saved);
  const [first] = outcome.returned;
  const winner = needs.some((need) => need.includes(first!)) ? undefined : first;
  const placings = needs.flatMap((need) => {
    const { fate, names } = fateOf(need, outcome);
    return names.map((name) => ({ name, search, fate, rank: outcome.ranks?.[name] ?? undefined, winner }));
  });
  return [...new Map(placings.map((placing) => [placing.name, placing])).values()];
}

/** Where one of several tools will do, the search says nothing about those that it did without. */
function fateOf(need: string[], { status, returned, loaded = [] }: TestOutcome): { fate?: Fate; names: string[] } {
  if (status === 'skipped') return { names: need };
  for (const [fate, present] of [
    ['returned', returned],
    ['loaded', loaded],
  ] as const) {
    const names = need.filter((name) => present.includes(name));
    if (names.length > 0) return { fate, names };
  }
  return { fate: 'missed', names: need };
}
