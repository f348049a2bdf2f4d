import type { Fields, Shape } from '../api/shape.ts';
import { asArray, asObject, isObject, valueAt, type Path } from '../catalog/json.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { listOf, quote } from '../prose.ts';
import {
  DEFAULT_LIMIT,
  MAX_SEARCH_LENGTH,
  SEARCH_FIELD,
  SEARCH_MODES,
  type Expectations,
  type Json,
  type JsonObject,
  type Search,
} from '../protocol.ts';
import type { Searcher } from './searcher.ts';
import { whyNot } from './why-not.ts';

export interface SavedSearch extends Expectations {
  /** In the frame. */
  path: Path;
  written: Json;
  /** Absent unless it has exactly one of `query`, `pattern` and `task`, as a string. */
  search: Search | undefined;
}

/** Where the `searches` list belongs: beside the tools, or at the root of a file that names its catalog. */
export function searchesPath(source: SourceFile): Path {
  return [...(source.list?.place.path.slice(0, -1) ?? []), 'searches'];
}

export function readSavedSearches(source: SourceFile): SavedSearch[] {
  const listPath = searchesPath(source);
  return asArray(valueAt(source.frame.value, listPath)).map((written, index) => {
    const fields = asObject(written) ?? {};
    const [mode, another] = SEARCH_MODES.filter((candidate) => fields[SEARCH_FIELD[candidate]] !== undefined);
    const text = mode && fields[SEARCH_FIELD[mode]];
    const limit = fields.limit === undefined || typeof fields.limit === 'number' ? fields.limit : Number.NaN;
    const search =
      isObject(written) && mode && !another && typeof text === 'string' ? { mode, text, limit } : undefined;
    return {
      path: [...listPath, index],
      written,
      search,
      expect: readNames(fields.expect),
      reject: readNames(fields.reject),
    };
  });
}

function readNames(value: Json | undefined): string[] | undefined {
  return Array.isArray(value) && value.every((name) => typeof name === 'string') ? value : undefined;
}

export interface Miss {
  /** From the saved search to the expectation that was not met. */
  path: Path;
  name: string;
  reason: string;
}

/** `source` says who returned the names; only an offline result can be explained in full. */
export function findMisses(
  searcher: Searcher,
  search: Search,
  { expect, reject }: Expectations,
  returned: readonly string[],
  source: 'offline' | 'other',
): Miss[] {
  const shown = listOf(returned.slice(0, 5).map(quote), returned.length);
  const explain = (name: string): string => {
    const verdict = search.mode === 'task' ? undefined : whyNot(searcher, search, name);
    if (verdict && source === 'offline') return [verdict.summary, ...verdict.causes].join(' ');
    const outcome = `${quote(name)} was not returned; the result was ${returned.length > 0 ? shown : 'empty'}.`;
    return verdict ? [outcome, 'Offline:', verdict.summary, ...verdict.causes].join(' ') : outcome;
  };
  const misses: Miss[] = [];
  if (expect?.length === 0 && returned.length > 0)
    misses.push({
      path: ['expect'],
      name: returned[0]!,
      reason: `Nothing should be returned, but the result was ${shown}.`,
    });
  expect?.forEach((name, index) => {
    if (!returned.includes(name)) misses.push({ path: ['expect', index], name, reason: explain(name) });
  });
  reject?.forEach((name, index) => {
    if (returned.includes(name))
      misses.push({
        path: ['reject', index],
        name,
        reason: `${quote(name)} is rejected, but was returned at rank ${returned.indexOf(name) + 1}.`,
      });
  });
  return misses;
}

export function namesIn(saved: SavedSearch): { path: Path; name: string }[] {
  return (['expect', 'reject'] as const).flatMap((key) =>
    (saved[key] ?? []).map((name, index) => ({ path: [...saved.path, key, index], name })),
  );
}

const names = (doc: string): Shape => ({ type: 'array', items: { type: 'string', doc: "A tool's name." }, doc });

export const SAVED_SEARCH_FIELDS: Fields = {
  query: { type: 'string', doc: `A BM25 search in plain words, of at most ${MAX_SEARCH_LENGTH.bm25} characters.` },
  pattern: {
    type: 'string',
    doc: `A Python regular expression of at most ${MAX_SEARCH_LENGTH.regex} characters. Case is ignored.`,
  },
  task: { type: 'string', doc: "A user's message, for which Claude writes its own searches. It runs only on the API." },
  limit: { type: 'integer', doc: `How many tools the search returns. The default is ${DEFAULT_LIMIT}.` },
  expect: names('Tools that must be returned. An empty list means that nothing may be.'),
  reject: names('Tools that must not be returned.'),
};

export function toWritten({ mode, text, limit }: Search, { expect, reject }: Expectations): JsonObject {
  return { [SEARCH_FIELD[mode]]: text, limit: limit === DEFAULT_LIMIT ? undefined : limit, expect, reject };
}
