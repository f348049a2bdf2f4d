import type { SearchCosts, ToolCost } from '../shared/budget.ts';
import { DEFAULT_LIMIT, type Search } from '../shared/search.ts';

export interface SavedRuns extends Pick<SearchCosts, 'leftOut' | 'unreadFiles'> {
  ran: readonly { search: Search; returned: readonly string[] }[];
}

export const NO_RUNS: SavedRuns = { ran: [], leftOut: 0, unreadFiles: [] };

/** A search pays for the deferred tools that it returns. Without any that ran there is no `mean`. */
export function costSearches(
  tools: readonly ToolCost[],
  { ran, leftOut, unreadFiles }: SavedRuns,
): { mean?: number; searches: SearchCosts } {
  const deferred = tools.filter((tool) => tool.deferred);
  const basis = { count: ran.length, leftOut, unreadFiles };
  if (ran.length === 0) {
    const heaviest = Uint32Array.from(deferred, ({ tokens }) => tokens)
      .sort()
      .slice(-DEFAULT_LIMIT);
    return { searches: { ...basis, worst: { tokens: sum([...heaviest]) } } };
  }

  const tokensByName = new Map(deferred.map(({ name, tokens }) => [name, tokens]));
  const costs = ran.map(({ search, returned }) => ({
    search,
    tokens: sum(returned.map((name) => tokensByName.get(name) ?? 0)),
  }));
  return {
    mean: Math.round(sum(costs.map(({ tokens }) => tokens)) / costs.length),
    searches: { ...basis, worst: costs.reduce((worst, each) => (each.tokens > worst.tokens ? each : worst)) },
  };
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
