// What the panel and its host in the extension say to each other.
import type { Budget, Tokens } from '../../../server/src/shared/budget.ts';
import type { Coverage, CoverageQuery } from '../../../server/src/shared/coverage.ts';
import type { Preview, Verdict } from '../../../server/src/shared/preview.ts';
import type { CatalogSummary, ToolAddress } from '../../../server/src/shared/protocol.ts';
import type { Search } from '../../../server/src/shared/search.ts';
import type { Range } from '../../../server/src/shared/span.ts';
import type { TuningReport, TuningStage } from '../../../server/src/shared/tuning.ts';
import type { Failure, LiveOutcome } from '../claude/outcome.ts';

export const PANEL_TYPE = 'toolwright.panel';

export type Tab = 'search' | 'coverage' | 'budget';

/** What the user has entered. The panel owns it, and keeps it while hidden. */
export interface Form {
  tab: Tab;
  search: Search;
  /** The tool that "Why not this tool?" asks about. */
  subject?: string | undefined;
  coverage?: CoverageQuery | undefined;
}

/** What the panel keeps through a reload: its form, and the catalog that it was about. */
export interface PanelState extends Form {
  uri?: string | undefined;
}

export type CallKind = 'search' | 'count';

export type Unfinished =
  /** It has `seconds` once it has been sent. */
  | { status: 'running'; seconds?: number; retry?: string | undefined }
  | { status: 'no-key' | 'refused'; message: string }
  | { status: 'cancelled' };

export interface LiveRun {
  outcome: LiveOutcome | Unfinished;
  /** How what was sent differs from the file. */
  changes: string[];
  /** The catalog has been edited since. */
  isStale: boolean;
}

export type Count = { status: 'ok'; tokens: Tokens } | Failure | Unfinished;

export type TuningRun =
  | { status: 'running'; stage: TuningStage }
  | { status: 'refused'; message: string }
  | { status: 'unchanged' | 'in review' | 'reviewed' | 'discarded'; report: TuningReport };

/** What the host has worked out for a form. */
export interface View {
  catalog?: (CatalogSummary & { name: string; uri: string }) | undefined;
  preview?: Preview | undefined;
  verdict?: Verdict | undefined;
  budget?: Budget | undefined;
  coverage?: Coverage | undefined;
  isCoverageUpdating?: boolean | undefined;
  tuning?: TuningRun | undefined;
  live?: LiveRun | undefined;
  count?: Count | undefined;
}

export type ToPanel = { type: 'view'; view: View } | { type: 'form'; form: Partial<Form> } | { type: 'refocus' };

export type ToHost =
  | { type: 'form'; form: Form }
  | ({ type: 'reveal' } & ToolAddress)
  | { type: 'cancel'; kinds: CallKind[] }
  | { type: 'open'; uri: string; range?: Range }
  | ({ type: 'toggle'; deferred: boolean } & ToolAddress)
  | {
      type:
        | 'ready'
        | 'run'
        | 'count'
        | 'save'
        | 'pickSubject'
        | 'setKey'
        | 'openSettings'
        | 'setUp'
        | 'tune'
        | 'dismissTuning'
        | 'draft'
        | 'import';
    };
