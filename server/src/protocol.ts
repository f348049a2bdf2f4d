// What the client knows of the server: custom requests, the plain data they carry, and the few readings of that
// data on which both sides must agree.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

/** Offsets in UTF-16 code units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}
export interface Position {
  line: number;
  character: number;
}
export interface Range {
  start: Position;
  end: Position;
}

export const SETTINGS_FILE = 'toolwright.json';
export const SEARCHES_SUFFIX = '.searches.json';
export const DEFAULT_MODEL = 'claude-haiku-5-5';
export const DEFAULT_BASE_URL = 'https://api.anthropic.com';
export const MAX_FILE_BYTES = 50 * 1024 * 1024;

/** Text without one of these marks is neither a catalog nor saved searches, and costs nothing more than this test. */
export const CATALOG_MARK =
  /"(?:(?:input_schema|inputSchema|toolSpec|defer_loading|tools|mcp_servers|searches)"\s{0,9}:|(?:parameters|function)"\s{0,9}:\s{0,60}\{|type"\s{0,9}:\s{0,9}"(?:function"|mcp_toolset"|tool_search_tool_|\w{1,30}_20\d{6}"))/;
/** No mark is longer, so an edit can only complete one that lies this near to it. */
export const MARK_LENGTH = 100;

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
  rank: number;
  deferred: boolean;
  score?: number;
  nameMarks: Span[];
  description: MarkedText;
  matches: Match[];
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
  timedOut?: boolean;
}
export type Preview = Ranking | SearchProblem;

export interface Verdict {
  name: string;
  returned: boolean;
  rank?: number | undefined;
  summary: string;
  causes: string[];
}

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
  pointer: string;
  range: Range;
  /** Absent when the saved search is malformed. */
  search?: Search | undefined;
}

export interface ToolCost {
  name: string;
  namespace: string;
  tokens: number;
  deferred: boolean;
}
export interface Tokens {
  /** With every tool loaded and no search tool. */
  all: number;
  upfront: number;
  /** What one search with the default limit loads, on average. */
  perSearch: number;
}
export interface Budget {
  model: string;
  tokens: Tokens;
  /** The share of `all` that is not paid up front. */
  saved: number;
  /** The part of `upfront` that the search tool costs. */
  searchTool: number;
  maxUpfrontTokens?: number | undefined;
  toolCount: number;
  deferredCount: number;
  /** Heaviest first. */
  tools: ToolCost[];
  namespaces: { name: string; tools: number; tokens: number; upfront: number }[];
  /** Entries whose cost no file shows: toolsets and built-in tools. */
  uncounted: string[];
}

export interface CatalogSummary {
  toolCount: number;
  deferredCount: number;
  modes: SearchMode[];
  /** Why deferral flags cannot be written into it, if so. */
  notDeferrable: string | undefined;
}
export interface ToolChoice {
  name: string;
  description: string;
  deferred: boolean;
  /** Whether setting up tool search keeps it loaded unless told otherwise. */
  kept: boolean;
}

export interface Refusal {
  refused: string;
}
/** What a live call sends, and how that differs from the file. */
export interface LivePlan {
  tools: JsonObject[];
  changes: string[];
}
export interface CountPlan {
  all: JsonObject[];
  loaded: JsonObject[];
}

export interface ImportSource {
  label: string;
  prefix?: string | undefined;
  /** A catalog in any shape that is read. */
  text: string;
}
export interface ImportNote {
  kind: 'new' | 'changed' | 'kept' | 'gone' | 'fixed' | 'clash' | 'error' | 'dropped' | 'skipped' | 'failed';
  /** A tool's name, or a source's label for `dropped`, `skipped` and `failed`. */
  subject: string;
  detail: string;
}
export interface ImportReport {
  summary: string;
  notes: ImportNote[];
}

export interface Located {
  hasFinding: boolean;
  range: Range;
  message: string;
}
export interface InDocument {
  uri: string;
}
export interface AboutSearch extends InDocument {
  search: Search;
}
/** The server edits through `workspace/applyEdit`, so a change made for an older version is refused. */
export type Applied<Result = object> = Result | Refusal;

/** `null` answers a request about a document that holds no catalog. */
export interface Requests {
  'toolwright/summary': (params: InDocument) => CatalogSummary | null;
  /** The catalog that the document holds or, for saved searches, names. */
  'toolwright/catalogOf': (params: InDocument) => InDocument | null;
  'toolwright/tools': (params: InDocument) => ToolChoice[] | null;
  'toolwright/preview': (params: AboutSearch) => Preview | null;
  'toolwright/whyNot': (params: AboutSearch & { name: string }) => Verdict | null;
  'toolwright/locateTool': (params: InDocument & { name: string }) => Range | null;
  'toolwright/locateApiError': (params: InDocument & { message: string }) => Located | Refusal | null;
  'toolwright/budget': (params: InDocument & { heaviest: number }) => Budget | null;
  'toolwright/livePlan': (params: AboutSearch) => LivePlan | Refusal | null;
  'toolwright/countPlan': (params: InDocument) => CountPlan | Refusal | null;
  'toolwright/savedTests': (params: InDocument) => SavedTest[];
  /** Judges `returned` if given, else the offline result. */
  'toolwright/runTest': (params: InDocument & { pointer: string; returned?: string[] }) => TestOutcome | null;
  /** What the search expects, if it is saved already. */
  'toolwright/expected': (params: AboutSearch) => string[] | null;
  /** `maySave` is false where the file that took the search had unsaved text of the user's. */
  'toolwright/saveSearch': (
    params: AboutSearch & { expect: string[] },
  ) => Applied<InDocument & { maySave: boolean }> | null;
  'toolwright/setDeferred': (params: InDocument & { name: string; deferred: boolean }) => Applied | null;
  'toolwright/setUpSearch': (
    params: InDocument & { mode: SearchMode; keep: string[] },
  ) => Applied<{ summary: string }> | null;
  'toolwright/import': (
    params: InDocument & { sources: ImportSource[]; failures: ImportNote[] },
  ) => Applied<ImportReport>;
}
export type ParamsOf<Method extends keyof Requests> = Parameters<Requests[Method]>[0];
export type ResultOf<Method extends keyof Requests> = ReturnType<Requests[Method]>;

/** Tells the server which line is on screen, since a large catalog gets code lenses and its lesser findings only around it. */
export const VIEWPORT_NOTIFICATION = 'toolwright/viewport';
export interface Viewport extends InDocument {
  line: number;
}

export interface ClientSettings {
  codeLens?: boolean;
  /** Set by the VS Code extension, which has the commands below, and whose editor warns of duplicate keys itself. */
  isExtension?: boolean;
}

/** Saves the document at a URI, after a fix has written to a file that is not in view and had no unsaved text. */
export const SAVE_COMMAND = 'toolwright.saveDocument';

/** A command of the extension's that takes a finding further. It is passed this and the document's URI. */
export type FollowUp = { title: string } & (
  | { command: 'toolwright.explain'; search: Search; name: string }
  | { command: 'toolwright.setUpSearch' }
);

export function shareSaved({ all, upfront }: Tokens): number {
  return Math.max(0, 1 - upfront / all);
}

/** A namespace from the name of a server or a file: `slack` for `mcp/slack-tools.json`. */
export function suggestPrefix(label: string): string {
  const words = label
    .split(/[\\/]/)
    .at(-1)!
    .replace(/\.\w+$/, '')
    .split('.')
    .map((part) =>
      part
        .toLowerCase()
        .split(/[^a-z\d]+/)
        .filter((word) => !/^(mcp|tools?|server|functions|)$/.test(word)),
    );
  return words.findLast(({ length }) => length > 0)?.join('_') ?? 'imported';
}

/** The search in a `server_tool_use` block, if that is a call of a search tool. */
export function searchIn(name: unknown, input: unknown): (Search & { mode: SearchMode }) | undefined {
  const mode = name === 'tool_search_tool_bm25' ? 'bm25' : name === 'tool_search_tool_regex' ? 'regex' : undefined;
  const fields = (input ?? {}) as JsonObject;
  const text = mode && (fields[SEARCH_FIELD[mode]] ?? fields.query);
  return (
    mode && {
      mode,
      text: typeof text === 'string' ? text : '',
      limit: typeof fields.limit === 'number' ? fields.limit : undefined,
    }
  );
}

/** Rounded down, so that it never claims everything. */
export function percentSaved(tokens: Tokens): string {
  return `${Math.floor(100 * shareSaved(tokens))}%`;
}
