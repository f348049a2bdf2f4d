import type { Displacer } from '../../shared/coverage.ts';
import { memoize } from '../../shared/memo.ts';
import type { Search } from '../../shared/search.ts';
import { needsOf } from '../../shared/tests.ts';
import { placingsIn } from './placings.ts';
import type { Trial } from './trials.ts';

const NAMED_TOOLS = 3;

interface Displacement {
  search: Search;
  names: string[];
}

/** The most frequent first, of those that are shown or displace a tool that is. */
export function findDisplacers(
  trials: readonly Trial[],
  isShown: (name: string) => boolean,
  most: number,
): Displacer[] {
  return displacementsIn(trials)
    .filter(([name, all]) => isShown(name) || all.some(({ names }) => names.some(isShown)))
    .slice(0, most)
    .map(([name, all]) => ({ name, searches: all.length, displaced: mostDisplaced(all) }));
}

/** Nothing displaced a tool that does not match at all. */
const displacementsIn = memoize((trials: readonly Trial[]): [string, Displacement[]][] => {
  const byTool = new Map<string, Displacement[]>();
  for (const trial of trials.filter(({ outcome }) => outcome.status === 'failed')) {
    const names = placingsIn(trial).flatMap(({ name, fate, rank }) => (fate === 'missed' && rank ? name : []));
    if (names.length === 0) continue;
    const expected = needsOf(trial.saved).flat();
    for (const name of trial.outcome.returned.filter((each) => !expected.includes(each))) {
      if (!byTool.has(name)) byTool.set(name, []);
      byTool.get(name)!.push({ search: trial.saved.search!, names });
    }
  }
  return [...byTool].sort(([, a], [, b]) => b.length - a.length);
});

function mostDisplaced(displacements: readonly Displacement[]): Displacer['displaced'] {
  const each = displacements.flatMap(({ search, names }) => names.map((name) => ({ name, search })));
  const groups = [...Map.groupBy(each, ({ name }) => name).values()].sort((a, b) => b.length - a.length);
  return { items: groups.slice(0, NAMED_TOOLS).map(([first]) => first!), total: groups.length };
}
