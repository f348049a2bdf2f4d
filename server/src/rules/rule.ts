import type { CatalogEdit } from '../model/catalog-edit.ts';
import type { Catalog } from '../model/catalog.ts';
import type { Change } from '../model/change.ts';
import type { Dialect } from '../model/dialect.ts';
import type { Entry } from '../model/entry.ts';
import type { Problems, Spot } from '../model/problem.ts';
import type { Subschema } from '../schema/walk.ts';
import type { SavedSearch, SearchList } from '../search/saved/saved-search.ts';
import type { Searcher } from '../search/searcher.ts';
import type { Settings, Severity } from '../settings/settings.ts';
import type { Json } from '../shared/json.ts';
import type { FollowUp } from '../shared/protocol.ts';

export interface Fix {
  /** Starts with a verb. */
  title: string;
  /** It has one evident reading and drops nothing that the author wrote, and so may run unasked. */
  safe?: boolean;
  /** Only its author can tell whether it is right, so it is never preferred, and never applied in bulk. */
  needsAuthor?: boolean;
  /** Fixes that name the same batch leave each other's paths as they are, so any number are written in one go. */
  batch?: string | undefined;
  /** Paths lead from where the report's own path does. */
  changes?: readonly Change[];
  /** Edits anywhere else. */
  edits?: readonly CatalogEdit[];
  /** Renames the entry, in every file that mentions it. */
  newName?: string;
}

/** In an entry check, a report without an `entry` is about the one that is checked. */
export interface Report extends Spot {
  message: string;
  /** Where the evidence for this case is weaker or stronger than for the rule. */
  severity?: Severity;
  /** Where the API words this case in another way than the rule's others. */
  apiMessage?: string | undefined;
  /** The first is the preferred one, unless it needs its author. */
  fixes?: () => Fix[];
  followUp?: FollowUp;
  /** It says that something could not be checked, so a run that has it is no pass. */
  isUnchecked?: boolean;
}

interface Reporter {
  report: (report: Report) => void;
}

export interface EntryContext extends Reporter {
  entry: Entry;
  /** The quoted name, for messages. */
  subject: string;
  /** Of a custom tool's `input_schema`; otherwise empty. */
  subschemas: readonly Subschema[];
  /** The file is in another dialect. */
  inForeignFile: boolean;
  /** Absent unless the file shows beyond doubt which dialect it is in. */
  fileDialect: Dialect | undefined;
}

export interface CatalogContext extends Reporter {
  catalog: Catalog;
  settings: Settings;
  /** Of the file, as a quick bound on the size of a request. */
  textLength: number;
}

export interface FileContext extends Reporter {
  /** Absent while it is half typed. */
  value: Json | undefined;
  problems: Problems;
  /** Such as `JSON`. */
  syntax: string;
  isSettings: boolean;
  rules: readonly Rule[];
}

export interface SearchesContext extends Reporter, SearchList {
  /** The file has no tools of its own, and so is there for its searches. */
  namesCatalog: boolean;
  /** Absent if the file names a catalog that cannot be read. */
  catalog: Catalog | undefined;
}

export interface IndexContext extends Reporter {
  /** For a file of saved searches, the one that it names. */
  catalog: Catalog;
  ownsCatalog: boolean;
  searches: readonly SavedSearch[];
  /** The searches that other files keep for this catalog. Only the editor and `--unsafe-fixes` look for them. */
  searchesElsewhere: readonly { fileName: string; searches: readonly SavedSearch[] }[];
  searcher: Searcher;
}

/** A string is the file's text as it stands. */
export interface Samples {
  bad: Json;
  good: Json;
  /** The `toolwright.json` beside them. */
  settings?: Json;
  fileName?: string;
  /** Each sample is a pair: what a program prints in two runs. */
  areRuns?: boolean;
}

export interface Rule {
  /** The defect, in kebab case. */
  id: string;
  severity: Severity;
  summary: string;
  why: string;
  /** How the API words this refusal, by which Go to API Error knows it. The manual shows the first. */
  apiMessage?: string | readonly string[];
  /** Where the evidence is. */
  evidence: string;
  /** The best that its fixes get: some are `safe`, all are `unsafe`, or it has `none`. */
  fixability: 'safe' | 'unsafe' | 'none';
  samples: Samples;
  /** It compares parts of a schema, and so says nothing of one that is only partly known. */
  needsWholeSchema?: boolean;
  /** What a finding is about, if it stands on only one of several places, so that another order would move it. */
  isAbout?: 'catalog' | 'tool';
  /** Sees one entry, and runs again only when that entry changes. */
  checkEntry?: (context: EntryContext) => void;
  /** Runs after every edit, so it reads summaries and never walks all schemas. */
  checkCatalog?: (context: CatalogContext) => void;
  checkFile?: (context: FileContext) => void;
  checkSearches?: (context: SearchesContext) => void;
  /** Runs after the other checks, and yields often so that requests are served meanwhile. */
  checkWithIndex?: (context: IndexContext) => Generator<void>;
}
