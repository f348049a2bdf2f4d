import { relative, resolve } from 'node:path';
import { planDraft, saveDrafts, type Document, type Workspace } from '../../../../server/src/analysis.ts';
import { MAX_PER_TOOL, type DraftPlan, type Drafts, type SavedDrafts } from '../../../../server/src/shared/drafting.ts';
import { liveTarget } from '../../../../server/src/shared/providers.ts';
import type { Api } from '../../claude/api.ts';
import {
  describeEstimate,
  describeGain,
  describeJob,
  describeNoNeed,
  describeShortfall,
  describeUnsaved,
  estimateOf,
} from '../../workflows/draft-report.ts';
import { draftSearches, type DraftOutcome } from '../../workflows/draft.ts';
import { openCatalog, openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { connect, type LiveOptions } from '../live.ts';
import { STANDARD_INPUT } from '../read.ts';
import { fail, inert, interruption, note, orThrow, print, toJson } from '../terminal.ts';
import { writeEdits } from '../write.ts';

export interface DraftOptions extends WorkspaceOptions, LiveOptions {
  perTool: number;
  output?: string;
  dryRun?: boolean;
  format: 'text' | 'json';
}

export async function draft(path: string, options: DraftOptions): Promise<void> {
  const { perTool, output, dryRun, format } = options;
  const { model } = liveTarget(options.provider, options.model);
  if (perTool < 1 || perTool > MAX_PER_TOOL) throw new Error(`--per-tool must be from 1 to ${MAX_PER_TOOL}.`);
  if (path === STANDARD_INPUT) throw new Error('Name a file or a folder, so that the searches can name their catalog.');
  const workspace = openWorkspace(options);
  const document = await openCatalog(workspace, path);
  const plan = orThrow(await planDraft(workspace, document, { model, perTool, file: output && resolve(output) }));
  const file = relative('', plan.file);
  const report = (text: string, outcome?: DraftOutcome): void =>
    print([format === 'json' ? toJson({ file, model, estimate: estimateOf(plan), ...outcome }) : inert(text)]);

  if (plan.requests.length === 0) return report(describeNoNeed(plan));
  if (dryRun) return report(`Claude would draft ${describeJob(plan)} into ${file}. ${describeEstimate(plan)}`);
  note(`Drafting ${describeJob(plan)} into ${file}. ${describeEstimate(plan)}`);
  const outcome = await send(await connect(options), workspace, document, plan);
  report(describeGain(plan, outcome, file), outcome);
  if (interruption().aborted) fail('Interrupted.');
  describeShortfall(outcome).forEach(fail);
  if (outcome.unsaved.length > 0) ['These drafts could not be saved:', ...describeUnsaved(plan, outcome)].forEach(note);
}

async function send(api: Api, workspace: Workspace, document: Document, plan: DraftPlan): Promise<DraftOutcome> {
  const save = async (drafts: Drafts): Promise<SavedDrafts> => {
    // The file is read anew, since its owner may edit it while Claude writes.
    workspace.close(plan.file);
    const { edit, ...saved } = orThrow(await saveDrafts(workspace, document, drafts));
    writeEdits(workspace, [edit]);
    return saved;
  };
  return draftSearches(plan, {
    api,
    save,
    signal: interruption(),
    onProgress: (answered) => note(`[${answered}/${plan.requests.length}] answered`),
  });
}
