import type { Span } from './span.ts';

export interface MarkedText {
  text: string;
  marks: Span[];
}

export interface Match {
  /** For BM25: the query word, and its part of the score from 0 to 1. */
  word?: string;
  share?: number;
  /** Such as `description` or `argument title`. */
  field: string;
  excerpt: MarkedText;
}

export interface Hit {
  name: string;
  /** Its place in the catalog, which tells it from another of its name. */
  index: number;
  rank: number;
  deferred: boolean;
  isSearchTool: boolean;
  score?: number;
  nameMarks: Span[];
  description: MarkedText;
  matches: Match[];
}

export function stateOf({ deferred, isSearchTool }: Hit): string {
  if (isSearchTool) return 'the search tool';
  return deferred ? 'deferred' : 'loaded';
}

export interface QueryWord {
  word: string;
  /** Absent for a stop word. */
  stem?: string | undefined;
  /** How many tools hold it. */
  tools: number;
}

export interface Ranking {
  status: 'ok';
  tools: Hit[];
  /** The next few that the limit cut off. */
  below: Hit[];
  /** All that match, returned or not. */
  total: number;
  /** Tools that score the same as the last one returned, and lost by their place in the list. */
  tiedOut: number;
  words: QueryWord[];
  /** Tools that a pattern matches only in parts of the schema that the server may not search. */
  mightMatch: Hit[];
  notes: string[];
}

export interface SearchProblem {
  /** `declined` is a search that the API takes and that cannot be predicted. */
  status: 'invalid' | 'declined';
  message: string;
  /** In code points, as Python counts. */
  position?: number | undefined;
  advice?: string | undefined;
  couldNotRun?: boolean;
}

export type Preview = Ranking | SearchProblem;

export interface Verdict {
  name: string;
  returned: boolean;
  rank?: number | undefined;
  summary: string;
  causes: string[];
}
