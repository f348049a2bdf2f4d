export type SearchMode = 'bm25' | 'regex';

export interface Search {
  /** A `task` is a user's message, for which Claude writes its own searches. */
  mode: SearchMode | 'task';
  text: string;
  limit?: number | undefined;
}

/** The field that holds each kind of search, in the API and in saved searches. */
export const SEARCH_FIELD = { bm25: 'query', regex: 'pattern', task: 'task' } as const;

export const SEARCH_MODES = Object.keys(SEARCH_FIELD) as Search['mode'][];

/** In code points. */
export const MAX_SEARCH_LENGTH = { bm25: 500, regex: 200 } as const;

export const DEFAULT_LIMIT = 5;

export const MAX_LIMIT = 10_000;

export interface RanSearch {
  search: Search;
  /** Absent if it failed or got no answer. */
  returned?: string[];
  error?: { code: string; message: string | null };
}

export function describeSearch({ mode, text, limit }: Search): string {
  return `${SEARCH_FIELD[mode]} ${JSON.stringify(text)}${limit === undefined || limit === DEFAULT_LIMIT ? '' : `, limit ${limit}`}`;
}
