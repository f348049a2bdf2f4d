import { basename } from 'node:path';
import * as vscode from 'vscode';
import {
  DEFAULT_PER_TOOL,
  type DraftPlan,
  type Drafts,
  type SavedDrafts,
} from '../../../server/src/shared/drafting.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import type { InDocument } from '../../../server/src/shared/protocol.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import type { Api } from '../claude/api.ts';
import {
  describeEstimate,
  describeGain,
  describeJob,
  describeNoNeed,
  describeShortfall,
  describeUnsaved,
} from '../workflows/draft-report.ts';
import { draftSearches, type DraftOutcome } from '../workflows/draft.ts';
import { reveal, saveDocument } from './documents.ts';
import type { LanguageServer } from './language-server.ts';
import { withLiveProgress } from './live-progress.ts';
import { wasDone } from './notify.ts';
import type { Services } from './services.ts';

/** The catalogs that are being drafted for. A second run would pay for the same tools again. */
const underWay = new Set<string>();

export async function askAndDraft(services: Services, target?: vscode.Uri | InDocument | string): Promise<void> {
  const uri = await services.catalog.forCommand(typeof target === 'string' ? { uri: target } : target);
  if (!uri) return;
  if (underWay.has(uri))
    return void vscode.window.showInformationMessage('Claude is already drafting searches for this catalog.');
  underWay.add(uri);
  await draftFor(services, uri).finally(() => underWay.delete(uri));
}

async function draftFor({ server, account }: Services, uri: string): Promise<void> {
  const plan = await server.request('toolwright/draftPlan', { uri, model: account.model, perTool: DEFAULT_PER_TOOL });
  if (!wasDone(plan)) return;
  if (plan.requests.length === 0) return void vscode.window.showInformationMessage(describeNoNeed(plan));
  const api = (await agreesToCost(plan)) && (await account.connectAskingForKey(plan.model));
  if (api) await showOutcome(uri, plan, await sendWithProgress(server, api, uri, plan));
}

async function agreesToCost(plan: DraftPlan): Promise<boolean> {
  const detail = `${describeEstimate(plan)}\n\nThe searches go in ${basename(plan.file)}. If you cancel on the way, those that are finished are kept.`;
  const question = `Have Claude draft ${describeJob(plan)}?`;
  return (await vscode.window.showInformationMessage(question, { modal: true, detail }, 'Draft')) !== undefined;
}

function sendWithProgress(server: LanguageServer, api: Api, uri: string, plan: DraftPlan): Thenable<DraftOutcome> {
  const save = async (drafts: Drafts): Promise<SavedDrafts | Refusal> => {
    const saved = await server.request('toolwright/saveDrafts', { uri, ...drafts });
    if (!saved) return { refused: 'The catalog can no longer be read.' };
    if (!('refused' in saved) && saved.added > 0 && saved.maySave) await saveDocument(saved.uri);
    return saved;
  };
  const job = { title: 'Drafting searches', total: plan.requests.length, unit: 'requests' };
  return withLiveProgress(api, job, (signal, onProgress) => draftSearches(plan, { api, save, signal, onProgress }));
}

async function showOutcome(uri: string, plan: DraftPlan, outcome: DraftOutcome): Promise<void> {
  const lines = [describeGain(plan, outcome, basename(plan.file)), ...describeShortfall(outcome)];
  if (outcome.added > 0) {
    const file = await vscode.workspace.openTextDocument(vscode.Uri.file(plan.file));
    await reveal(file.uri.toString());
    if (file.isDirty) lines.unshift('The file is not saved yet.');
  }
  if (outcome.unsaved.length > 0) {
    const content = describeUnsaved(plan, outcome).join('\n');
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content, language: 'plaintext' }));
    lines.push('The drafts that could not be saved are in the untitled file.');
  }
  void notify(uri, asPlainText(lines.join(' ')), outcome);
}

/** The button also makes VS Code show the whole message, and not only its first line. */
async function notify(uri: string, message: string, { failures, unusable, short }: DraftOutcome): Promise<void> {
  const buttons = short.length > 0 ? ['Draft the Rest…'] : [];
  const answer = await (failures.length + unusable.length > 0
    ? vscode.window.showWarningMessage(message, ...buttons)
    : vscode.window.showInformationMessage(message, ...buttons));
  if (answer) await vscode.commands.executeCommand('toolwright.draft', { uri });
}
