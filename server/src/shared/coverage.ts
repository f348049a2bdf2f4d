// How well a catalog's saved searches cover its tools, cut down to what the panel shows.
import type { Scores } from './scores.ts';
import type { Search } from './search.ts';
import type { Range } from './span.ts';

/** What became of a tool that a search expects. `loaded` was not returned, but Claude sees it anyway. */
export const FATES = ['returned', 'loaded', 'missed'] as const;
export type Fate = (typeof FATES)[number];

/** The last rank of each column. The column after these is for a tool that does not match at all. */
export const RANK_COLUMNS = [1, 2, 3, 4, 5, 10, Infinity];

/** How many searches met each fate, in each column. */
export type RankSpread = Record<Fate, number>[];

export interface Placing {
  search: Search;
  /** Absent if the search has no offline result, as a task has none. */
  fate: Fate | undefined;
  rank: number | undefined;
  /** The first result, unless the search expects that tool. */
  winner: string | undefined;
}

export interface ToolInCoverage {
  name: string;
  isLoaded: boolean;
}

export interface CoveredTool extends ToolInCoverage {
  spread: RankSpread;
}

/** A tool that was returned where an expected one ranked past the limit. */
export interface Displacer {
  name: string;
  searches: number;
  /** The tools that it kept out, the most frequent first, each with one such search. */
  displaced: Page<{ name: string; search: Search }>;
}

/** A search that fails for more than a missed tool, or that could not be run. */
export interface FaultySearch {
  uri: string;
  range: Range;
  search: Search | undefined;
  reason: string;
}

export interface Page<Item> {
  items: Item[];
  total: number;
}

export type CoverageList = 'covered' | 'uncovered' | 'placings' | 'faulty';

export interface CoverageQuery {
  /** Text that the names of the listed tools must hold. */
  filter?: string | undefined;
  /** The tool whose searches are listed. */
  opened?: string | undefined;
  /** How many pages of each list to show; one by default. */
  pages?: Partial<Record<CoverageList, number>> | undefined;
}

export interface Coverage {
  /** The files that could not be read in full, so that searches or tools may be missing. */
  problems: { uri: string; message: string }[];
  tools: { found: number; missed: number; unjudged: number; uncovered: number };
  searches: { passed: number; failed: number; skipped: number };
  scores: Scores;
  spread: RankSpread;
  /** The worst first. */
  covered: Page<CoveredTool>;
  opened: { name: string; placings: Page<Placing> } | undefined;
  uncovered: Page<ToolInCoverage>;
  displacers: Displacer[];
  faulty: Page<FaultySearch>;
}

export function countOf(spread: RankSpread, ...fates: readonly Fate[]): number {
  return spread.reduce((sum, column) => fates.reduce((inner, fate) => inner + column[fate], sum), 0);
}
