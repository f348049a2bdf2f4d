// What the panel and its host in the extension say to each other.
import type { Budget, CatalogSummary, Preview, Search, Tokens, Verdict } from '../../../server/src/protocol.ts';
import type { Failure, LiveOutcome } from '../remote/outcome.ts';

export const PANEL_TYPE = 'toolwright.panel';

export type Tab = 'search' | 'budget';

/** What the user has entered. The panel owns it, and keeps it while hidden. */
export interface Form {
  tab: Tab;
  search: Search;
  /** The tool that "Why not this tool?" asks about. */
  subject?: string | undefined;
}

export type Unfinished =
  | { status: 'running' }
  | { status: 'no-key' }
  | { status: 'refused'; message: string }
  | { status: 'cancelled' };

export interface LiveRun {
  outcome: LiveOutcome | Unfinished;
  /** How what was sent differs from the file. */
  changes: string[];
  /** The catalog has been edited since. */
  isStale: boolean;
}

export type Count = { status: 'ok'; tokens: Tokens } | Failure | Unfinished;

/** What the host has worked out for a form. */
export interface View {
  catalog?: (CatalogSummary & { name: string }) | undefined;
  preview?: Preview | undefined;
  verdict?: Verdict | undefined;
  budget?: Budget | undefined;
  live?: LiveRun | undefined;
  count?: Count | undefined;
}

export type ToPanel = { type: 'view'; view: View } | { type: 'form'; form: Partial<Form> };

export type ToHost =
  | { type: 'form'; form: Form }
  | { type: 'reveal'; name: string }
  | { type: 'toggle'; name: string; deferred: boolean }
  | {
      type:
        | 'ready'
        | 'run'
        | 'count'
        | 'cancel'
        | 'save'
        | 'pickSubject'
        | 'setKey'
        | 'openSettings'
        | 'setUp'
        | 'import';
    };
