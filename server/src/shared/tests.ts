import type { Search } from './search.ts';
import type { Range } from './span.ts';

export interface Expectations {
  expect?: string[] | undefined;
  reject?: string[] | undefined;
}

export interface TestOutcome {
  status: 'passed' | 'failed' | 'invalid' | 'skipped';
  returned: string[];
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
