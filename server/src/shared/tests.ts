import type { Search } from './search.ts';
import type { Range } from './span.ts';

export interface Expectations {
  expect?: string[] | undefined;
  expectAny?: string[] | undefined;
  reject?: string[] | undefined;
}

/** The keys of a saved search that list tools. */
export const EXPECTATION_KEYS = ['expect', 'expectAny', 'reject'] as const;

export function expectationsOf({ expect, expectAny, reject }: Expectations): Expectations {
  return { expect, expectAny, reject };
}

/** What a search must find. Each need is met by any one of its tools, and recall is the share of needs that are met. */
export function needsOf({ expect = [], expectAny = [] }: Expectations): string[][] {
  return [...expect.map((name) => [name]), ...(expectAny.length > 0 ? [expectAny] : [])];
}

export interface TestOutcome {
  status: 'passed' | 'failed' | 'invalid' | 'skipped';
  returned: string[];
  /** Of each expected tool, from 1. Offline it may lie past the limit. It is null for a tool that has none. */
  ranks?: Record<string, number | null> | undefined;
  /** The expected tools that count as found because they are loaded. */
  loaded?: string[] | undefined;
  /** It failed for no other reason than that tools of the catalog were not returned. */
  onlyMissed?: boolean | undefined;
  /** Why it did not pass. */
  reasons: string[];
  /** It was skipped although it should have run, so the run is no pass. */
  couldNotRun?: boolean | undefined;
}

export interface SavedTest extends Expectations {
  /** Stays the same while other searches come and go. */
  id: string;
  pointer: string;
  range: Range;
  /** Absent when the saved search is malformed. */
  search?: Search | undefined;
}

/** The saved searches of one file. */
export interface Suite {
  uri: string;
  /** Why none of them can run, or none could be read. */
  problem: string | undefined;
  tests: SavedTest[];
}
