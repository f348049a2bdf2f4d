// Has what was read merged into the catalog, and tells the user how that went.
import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { lockPathOf } from '../../../server/src/shared/files.ts';
import type { ImportNote, ImportReport, ImportRequest } from '../../../server/src/shared/import.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { listOf, plural } from '../../../server/src/shared/prose.ts';
import { describeImport } from '../workflows/import-report.ts';
import { reveal } from './documents.ts';
import { wasDone } from './notify.ts';
import type { Services } from './services.ts';

const NEEDS_A_LOOK = new Set<ImportNote['kind']>(['failed', 'conflict', 'gone']);
const SET_UP = 'Set Up Tool Search';
const SHOW_REPORT = 'Show Report';

export async function mergeInto(
  services: Services,
  target: vscode.Uri,
  request: ImportRequest,
  output: vscode.OutputChannel,
): Promise<void> {
  const uri = target.toString();
  const paths = [target.fsPath, lockPathOf(target.fsPath)];
  const unsaved = (): vscode.TextDocument[] =>
    vscode.workspace.textDocuments.filter((document) => document.isDirty && paths.includes(document.uri.fsPath));
  const [typedIn] = unsaved().filter((document) => !services.server.isOurs(document));
  if (typedIn) return void wasDone({ refused: `Save ${basename(typedIn.uri.fsPath)} first, and import again.` });

  const maySave = unsaved().length === 0;
  const report = await services.server.request('toolwright/import', { uri, ...request });
  if (!wasDone(report)) return;
  // The lock must never be ahead of its catalog on disk, so it is saved second, and only if the catalog was.
  for (const path of maySave ? paths : []) {
    const document = unsaved().find((each) => each.uri.fsPath === path);
    if (document && !(await document.save())) break;
  }
  const hasFile = existsSync(target.fsPath);
  if (hasFile) await reveal(uri);
  output.replace(describeImport(report).join('\n'));

  const names = paths.filter((path) => unsaved().some(({ uri }) => uri.fsPath === path)).map((path) => basename(path));
  const reminder = names.length > 0 ? ` ${listOf(names)} ${names.length > 1 ? 'are' : 'is'} not saved yet.` : '';
  const lockTime = (): number | undefined => statSync(paths[1]!, { throwIfNoEntry: false })?.mtimeMs;
  const mergedAt = lockTime();
  void askNextStep(report, reminder, hasFile, output).then(async (next) => {
    if (next === SET_UP) await vscode.commands.executeCommand('toolwright.setUpSearch', { uri });
    // A prune merges the same lists once more, which would take back a later import.
    else if (next && lockTime() !== mergedAt)
      wasDone({ refused: 'The lock has changed since. Import again to prune.' });
    else if (next) await mergeInto(services, target, { ...request, prune: true }, output);
  });
}

async function askNextStep(
  { summary, notes, prunable }: ImportReport,
  reminder: string,
  hasFile: boolean,
  output: vscode.OutputChannel,
): Promise<string | undefined> {
  const causes = notes.filter(({ kind }) => kind === 'failed').map(({ subject, detail }) => ` ${subject}: ${detail}`);
  const show = notes.some(({ kind }) => NEEDS_A_LOOK.has(kind))
    ? vscode.window.showWarningMessage
    : vscode.window.showInformationMessage;
  const steps = prunable > 0 ? [`Prune ${plural(prunable, 'Tool')}`] : hasFile ? [SET_UP] : [];
  const message = asPlainText(summary + reminder + causes.join(''));
  const next = await show(message, ...steps, SHOW_REPORT);
  if (next !== SHOW_REPORT) return next;
  output.show();
  // The report says what a prune would remove, so the offer outlasts a look at it.
  return prunable > 0 ? show(message, ...steps) : undefined;
}
