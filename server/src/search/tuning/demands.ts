import type { Catalog } from '../../model/catalog.ts';
import type { Search } from '../../shared/search.ts';
import { needsOf, type Expectations } from '../../shared/tests.ts';
import { needsNoSearch } from '../saved/standing.ts';

/** A saved query or pattern that can be run offline. */
export interface Goal extends Expectations {
  search: Search;
}

/** One thing that a search asks for. Tuning keeps each that is met, even in a search that fails for another reason. */
export interface Demand {
  goal: Goal;
  kind: 'find any' | 'avoid' | 'find nothing';
  names: readonly string[];
}

export function demandsOf(catalog: Catalog, goal: Goal): Demand[] {
  const needs = needsOf(goal).filter((names) => !names.some((name) => needsNoSearch(catalog, name)));
  return [
    ...needs.map((names): Demand => ({ goal, kind: 'find any', names })),
    ...(goal.reject ?? []).map((name): Demand => ({ goal, kind: 'avoid', names: [name] })),
    ...(goal.expect?.length === 0 ? [{ goal, kind: 'find nothing', names: [] } satisfies Demand] : []),
  ];
}

/** The names that each search returned. A pattern that ran out of time has none. */
export type Results = ReadonlyMap<Goal, readonly string[]>;

export function isMet({ goal, kind, names }: Demand, results: Results): boolean {
  const returned = results.get(goal);
  if (!returned) return false;
  if (kind === 'find nothing') return returned.length === 0;
  return names.some((name) => returned.includes(name)) === (kind === 'find any');
}

export function countPassing(catalog: Catalog, goals: readonly Goal[], results: Results): number {
  return goals.filter((goal) => demandsOf(catalog, goal).every((demand) => isMet(demand, results))).length;
}

/** Only a query that lacks a tool can be helped by more words. */
export function isHelpedByWords({ kind, goal }: Demand): boolean {
  return kind === 'find any' && goal.search.mode === 'bm25';
}
