import { listOf, plural } from './prose.ts';
import { DEFAULT_LIMIT, describeSearch, type Search } from './search.ts';

export interface ToolCost {
  name: string;
  /** The place of its entry in the catalog. */
  index: number;
  namespace: string;
  tokens: number;
  deferred: boolean;
}

export interface Tokens {
  /** With every tool loaded and no search tool. */
  all: number;
  upfront: number;
  /** What one search loads, on average: a saved one, or else one that returns tools of average size. */
  perSearch: number;
}

export interface SearchCosts {
  /** How many saved searches `perSearch` is the mean of. */
  count: number;
  /** The saved searches that have no offline result. */
  leftOut: number;
  /** Files of saved searches that could not be read in full. */
  unreadFiles: string[];
  /** The saved search that loads most or, without any, what the heaviest tools would load together. */
  worst: { tokens: number; search?: Search };
}

export interface Budget {
  model: string;
  tokens: Tokens;
  /** The share of `all` that is not paid up front. */
  saved: number;
  searches: SearchCosts;
  /** The part of `all` and of `upfront` that any use of tools adds. */
  prompt: number;
  /** The part of `upfront` that the search tool costs. */
  searchTool: number;
  maxUpfrontTokens?: number | undefined;
  toolCount: number;
  deferredCount: number;
  /** Heaviest first. */
  tools: ToolCost[];
  namespaces: { name: string; tools: number; tokens: number; upfront: number }[];
  /** How many tools the file shows only part of, and so cost more than is counted. */
  partlyKnownCount: number;
  /** Entries whose cost no file shows: toolsets and built-in tools. */
  uncounted: string[];
}

export function shareSaved({ all, upfront }: Tokens): number {
  return Math.max(0, 1 - upfront / all);
}

/** Rounded down, so that it never claims everything. */
export function percentSaved(tokens: Tokens): string {
  return `${Math.floor(100 * shareSaved(tokens))}%`;
}

export function describePartlyKnown({ partlyKnownCount: count }: Budget): string | undefined {
  return count > 0
    ? `${plural(count, 'tool is', 'tools are')} only partly known, so the real cost may be higher.`
    : undefined;
}

/** Where the figures for a search come from, in sentences. */
export function describeSearchCosts({ deferredCount, searches }: Budget): string[] {
  if (deferredCount === 0) return [];
  const { count, leftOut, unreadFiles, worst } = searches;
  return [
    worst.search
      ? `The cost of a search is estimated from ${plural(count, 'saved search', 'saved searches')}. The worst is ${describeSearch(worst.search)}.`
      : `Without saved searches to go by, a search is taken to load ${DEFAULT_LIMIT} average tools, and at worst the ${DEFAULT_LIMIT} heaviest.`,
    leftOut > 0 ? `${plural(leftOut, 'saved search has', 'saved searches have')} no offline result.` : [],
    unreadFiles.length > 0 ? `${listOf(unreadFiles)} could not be read in full.` : [],
  ].flat();
}
