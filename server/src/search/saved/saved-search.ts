import type { Fields, Shape } from '../../api/shape.ts';
import type { ToolList } from '../../model/tool-list.ts';
import { asArray, asObject, isObject, valueAt, type Json, type JsonObject, type Path } from '../../shared/json.ts';
import { DEFAULT_LIMIT, MAX_SEARCH_LENGTH, SEARCH_FIELD, SEARCH_MODES, type Search } from '../../shared/search.ts';
import { EXPECTATION_KEYS, expectationsOf, type Expectations } from '../../shared/tests.ts';

export interface SavedSearch extends Expectations {
  /** From the root of its file. */
  path: Path;
  written: Json;
  /** Absent unless it has exactly one of `query`, `pattern` and `task`, as a string. */
  search: Search | undefined;
}

/** The saved searches of a file. */
export interface SearchList {
  /** Where the `searches` list stands, or would. */
  path: Path;
  written: Json | undefined;
  /** The file's `catalog`, as it is written. */
  catalogName: Json | undefined;
  searches: readonly SavedSearch[];
}

/** Searches stand beside a file's one list of tools, and otherwise at its root. */
export function searchesPath([list, another]: readonly ToolList[]): Path {
  const isInList = list?.path.some((step) => typeof step === 'number');
  return [...(!list || another || isInList ? [] : list.path.slice(0, -1)), 'searches'];
}

export function readSearchList(root: Json | undefined, path: Path): SearchList {
  const written = valueAt(root, path);
  return { path, written, catalogName: valueAt(root, ['catalog']), searches: readSearches(written, path) };
}

function readSearches(list: Json | undefined, listPath: Path): SavedSearch[] {
  return asArray(list).map((written, index) => {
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
      expectAny: readNames(fields.expectAny),
      reject: readNames(fields.reject),
    };
  });
}

function readNames(value: Json | undefined): string[] | undefined {
  return Array.isArray(value) && value.every((name) => typeof name === 'string') ? value : undefined;
}

export function namesIn(saved: SavedSearch): { path: Path; name: string }[] {
  return EXPECTATION_KEYS.flatMap((key) =>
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
  expect: names(
    'Tools that must be returned, unless they are loaded. An empty list means that nothing may be returned.',
  ),
  expectAny: names('Tools of which at least one must be returned or loaded.'),
  reject: names('Tools that must not be returned.'),
};

export function toWritten({ mode, text, limit }: Search, expectations: Expectations): JsonObject {
  const written = {
    [SEARCH_FIELD[mode]]: text,
    limit: limit === DEFAULT_LIMIT ? undefined : limit,
    ...expectationsOf(expectations),
  };
  return Object.fromEntries(Object.entries(written).filter(([, value]) => value !== undefined));
}

/** The same for two searches only if they ask the same. */
export function searchKey({ mode, text, limit = DEFAULT_LIMIT }: Search): string {
  return JSON.stringify([mode, limit, text]);
}
