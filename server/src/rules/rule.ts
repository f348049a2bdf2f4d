import type { Catalog } from '../catalog/catalog.ts';
import type { Dialect } from '../catalog/dialect.ts';
import type { Entry } from '../catalog/entry.ts';
import type { Path } from '../catalog/json.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import type { Anchor } from '../catalog/tree.ts';
import type { CatalogEdit } from '../edit/catalog-edit.ts';
import type { Change } from '../edit/change.ts';
import type { FollowUp, Json, Span } from '../protocol.ts';
import type { Subschema } from '../schema/walk.ts';
import type { SavedSearch } from '../search/saved.ts';
import type { Searcher } from '../search/searcher.ts';
import type { Settings, Severity } from '../settings/settings.ts';

export interface Fix {
  /** Starts with a verb. */
  title: string;
  /** It has one evident reading and drops nothing that the author wrote, and so may run unasked. */
  safe?: boolean;
  /** Paths lead from where the report's own path does. */
  changes?: readonly Change[];
  /** Edits anywhere else. */
  edits?: readonly CatalogEdit[];
  /** Renames the entry, in every file that mentions it. */
  newName?: string;
}

export interface Report {
  /** The index of the entry that `path` leads into. Without it, an entry check means its own, any other the file. */
  entry?: number;
  path: Path;
  /** The path is in the entry as it is written, not in its Anthropic form. */
  asWritten?: boolean;
  anchor?: Anchor;
  /** An exact place, for what no path can name. It counts from where `path` does. */
  span?: Span;
  message: string;
  /** Where the evidence for this case is weaker or stronger than for the rule. */
  severity?: Severity;
  /** The first is the preferred one. */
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
  /** The entry as it is written. */
  text: () => string;
}

export interface CatalogContext extends Reporter {
  catalog: Catalog;
  settings: Settings;
}

export interface FileContext extends Reporter {
  source: SourceFile;
  fileName: string;
  isSettings: boolean;
  rules: readonly Rule[];
}

export interface SearchesContext extends Reporter {
  source: SourceFile;
  searches: readonly SavedSearch[];
  /** Absent if the file names a catalog that cannot be read. */
  catalog: Catalog | undefined;
}

export interface IndexContext extends Reporter {
  /** For a file of saved searches, the one that it names. */
  catalog: Catalog;
  ownsCatalog: boolean;
  searches: readonly SavedSearch[];
  searcher: Searcher;
}

/** A string is the file's text as it stands. */
export interface Samples {
  bad: Json;
  good: Json;
  /** The `toolwright.json` beside them. */
  settings?: Json;
  fileName?: string;
}

export interface Rule {
  /** The defect, in kebab case. */
  id: string;
  severity: Severity;
  summary: string;
  why: string;
  apiMessage?: string;
  /** Where the evidence is. */
  source: string;
  samples: Samples;
  /** Sees one entry, and runs again only when that entry changes. */
  checkEntry?: (context: EntryContext) => void;
  /** Runs after every edit, so it reads summaries and never walks all schemas. */
  checkCatalog?: (context: CatalogContext) => void;
  checkFile?: (context: FileContext) => void;
  checkSearches?: (context: SearchesContext) => void;
  /** Runs after the other checks, and yields often so that requests are served meanwhile. */
  checkWithIndex?: (context: IndexContext) => Generator<void>;
}
