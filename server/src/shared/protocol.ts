// The custom requests between the extension and the language server.
import type { Budget } from './budget.ts';
import type { Coverage, CoverageQuery } from './coverage.ts';
import type { DraftPlan, Drafts, SavedDrafts } from './drafting.ts';
import type { CodeToImport, ImportReport, ImportRequest } from './import.ts';
import type { JsonObject } from './json.ts';
import type { Preview, Verdict } from './preview.ts';
import type { Program, ProgramOutput, ProgramState } from './programs.ts';
import type { LiveTarget, ProviderId } from './providers.ts';
import type { Refusal } from './refusal.ts';
import type { Search, SearchMode } from './search.ts';
import type { Range } from './span.ts';
import type { Suite, TestOutcome } from './tests.ts';
import type { TuningEdit, TuningReport } from './tuning.ts';

export interface CatalogSummary {
  toolCount: number;
  deferredCount: number;
  modes: SearchMode[];
  /** Why deferral flags cannot be written into it, if so. */
  notDeferrable: string | undefined;
  /** Which catalog this is about, in a file that has several. */
  choice: string | undefined;
  /** The first place in its code that could not be read, and why. */
  unread: string | undefined;
}
export interface ToolChoice {
  name: string;
  description: string;
  deferred: boolean;
  /** Whether setting up tool search keeps it loaded unless told otherwise. */
  kept: boolean;
}

export interface KeepSuggestions {
  /** The best founded first. `misses` counts those of its saved `searches` that do not return it. */
  tools: {
    name: string;
    reason: string;
    calls: number;
    searches: number;
    misses: number;
    tokens: number | undefined;
  }[];
  /** Why there are fewer than three. */
  shortfall: string | undefined;
}

/** What a live call sends, and how that differs from the file. */
export interface LivePlan {
  tools: JsonObject[];
  changes: string[];
}
export interface CountPlan {
  /** As the platform spells it. */
  model: string;
  all: JsonObject[];
  loaded: JsonObject[];
}

export interface Location extends InDocument {
  range: Range;
}
export interface Located extends Location {
  message: string;
}
export interface InDocument {
  uri: string;
}
/** An entry of a file. Without an `index` it is the first of its name, and without a `catalog` it is in the main one. */
export interface ToolAddress {
  name: string;
  index?: number | undefined;
  catalog?: number | undefined;
}

export interface AboutSearch extends InDocument {
  search: Search;
}
/** The server edits through `workspace/applyEdit`, so a change made for an older version is refused. */
export type Applied<Result = object> = Result | Refusal;

/** `null` answers a request about a document that holds no catalog. */
export interface Requests {
  'toolwright/summary': (params: InDocument) => CatalogSummary | null;
  /** The catalog that the document holds, is a part of or, for saved searches, names. A package goes by its folder. */
  'toolwright/catalogOf': (params: InDocument) => InDocument | null;
  'toolwright/tools': (params: InDocument) => ToolChoice[] | null;
  'toolwright/preview': (params: AboutSearch) => Preview | null;
  'toolwright/whyNot': (params: AboutSearch & { name: string }) => Verdict | null;
  'toolwright/locateTool': (params: InDocument & ToolAddress) => Location | null;
  'toolwright/locateApiError': (params: InDocument & { message: string }) => Located | Refusal | null;
  'toolwright/budget': (params: InDocument & { heaviest: number }) => Budget | null;
  'toolwright/coverage': (params: InDocument & { query: CoverageQuery }) => Coverage | null;
  /** It writes nothing, can be cancelled, and tells each stage by `TUNING_NOTIFICATION`. */
  'toolwright/tune': (params: InDocument) => { report: TuningReport; edits: TuningEdit[] } | Refusal | null;
  'toolwright/livePlan': (params: AboutSearch & { target?: LiveTarget }) => LivePlan | Refusal | null;
  'toolwright/countPlan': (params: InDocument & { platform?: ProviderId }) => CountPlan | Refusal | null;
  /** Of the open files, of the workspace as it was last listed, or of the workspace as it is now. */
  'toolwright/suites': (params: { scope: 'open' | 'known' | 'fresh' }) => Suite[];
  /** Judges `returned` if given, else the offline result. */
  'toolwright/judgeTest': (params: InDocument & { id: string; returned?: string[] | undefined }) => TestOutcome;
  /** What the search expects, if it is saved already. */
  'toolwright/expected': (params: AboutSearch) => string[] | null;
  /** `maySave` is false where the file that took the search had unsaved text of the user's. */
  'toolwright/saveSearch': (
    params: AboutSearch & { expect: string[] },
  ) => Applied<InDocument & { maySave: boolean }> | null;
  'toolwright/draftPlan': (params: InDocument & { model: string; perTool: number }) => DraftPlan | Refusal | null;
  'toolwright/saveDrafts': (
    params: InDocument & Drafts,
  ) => Applied<SavedDrafts & InDocument & { maySave: boolean }> | null;
  'toolwright/setDeferred': (params: InDocument & ToolAddress & { deferred: boolean }) => Applied | null;
  /** `unread` names the files of saved searches that could not be taken into account. */
  'toolwright/suggestKept': (
    params: InDocument & { logs: string[] },
  ) => (KeepSuggestions & { hasLogs: boolean; gaps: string[] }) | null;
  'toolwright/setUpSearch': (
    params: InDocument & { mode: SearchMode; keep: string[] },
  ) => Applied<{ summary: string }> | null;
  /** The programs that these settings files name, as their code is on disk now. */
  'toolwright/programs': (params: { uris: string[] }) => ProgramState[];
  'toolwright/setOutput': (params: { program: Program; output: ProgramOutput }) => null;
  /** The tools of a file of code or of a folder's package. `null` for data, which the client reads itself. */
  'toolwright/readCode': (params: InDocument & { label: string }) => CodeToImport | null;
  'toolwright/import': (params: InDocument & ImportRequest) => Applied<ImportReport>;
}
export type ParamsOf<Method extends keyof Requests> = Parameters<Requests[Method]>[0];
export type ResultOf<Method extends keyof Requests> = ReturnType<Requests[Method]>;

/** Tells the server which line is on screen, since a large catalog gets code lenses and its lesser findings only around it. */
export const VIEWPORT_NOTIFICATION = 'toolwright/viewport';
export interface Viewport extends InDocument {
  line: number;
}

export const TUNING_NOTIFICATION = 'toolwright/tuningStage';

/** Tells the client that files which are not open have changed, or that an editor has closed one. */
export const FILES_CHANGED_NOTIFICATION = 'toolwright/filesChanged';

export interface FilesChanged {
  uris: string[];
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
  | { command: 'toolwright.setUpSearch' | 'toolwright.runPrograms' }
);
