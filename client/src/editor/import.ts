import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ImportNote, ImportReport, ImportSource } from '../../../server/src/shared/import.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { describeImport } from '../workflows/import-report.ts';
import { toSignal } from './cancellation.ts';
import { fileNameOf, reveal } from './documents.ts';
import { filesIn, IMPORT_TITLE, pickSources, readTextFile, type PickedPath } from './import-sources.ts';
import { wasDone } from './notify.ts';
import { prepareServers } from './server-reading.ts';
import type { Services } from './services.ts';

type Reader = (signal: AbortSignal, onProgress: (tools: number) => void) => Promise<ImportSource[]>;

export async function askAndImport(services: Services, output: vscode.OutputChannel): Promise<void> {
  if (!vscode.workspace.isTrusted)
    return void wasDone({ refused: 'Importing can start programs, so it needs a trusted workspace.' });
  const picked = await pickSources();
  const target = picked && (await pickTarget(services));
  if (!picked || !target) return;
  const listServer = await prepareServers(
    picked.filter((source) => 'server' in source),
    IMPORT_TITLE,
  );
  if (!listServer) return;

  const readers = picked.map((source): [string, Reader] => [
    source.label,
    async (signal, onProgress) =>
      'path' in source
        ? readPath(services, source)
        : [{ label: source.label, prefix: source.prefix, text: await listServer(source, signal, onProgress) }],
  ]);
  const gathered = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: IMPORT_TITLE, cancellable: true },
    (progress, token) => gather(readers, progress, token),
  );
  if (!gathered) return;

  const document = await openOrCreate(target);
  const wasSaved = !document.isDirty;
  const uri = document.uri.toString();
  await reveal(uri);
  const report = await services.server.request('toolwright/import', { uri, ...gathered });
  if (!wasDone(report)) return;
  if (wasSaved) await document.save();
  output.replace(describeImport(report).join('\n'));
  const unsaved = document.isDirty ? ` ${fileNameOf(uri)} is not saved yet.` : '';
  void offerNextSteps({ ...report, summary: report.summary + unsaved }, uri, output);
}

async function offerNextSteps(
  { summary, notes }: ImportReport,
  uri: string,
  output: vscode.OutputChannel,
): Promise<void> {
  const causes = notes.filter(({ kind }) => kind === 'failed').map(({ subject, detail }) => `${subject}: ${detail}`);
  const show = causes.length > 0 ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  const next = await show(asPlainText([summary, ...causes].join(' ')), 'Set Up Tool Search', 'Show Report');
  if (next === 'Show Report') output.show();
  else if (next) await vscode.commands.executeCommand('toolwright.setUpSearch', { uri });
}

async function pickTarget({ server, catalog }: Services): Promise<vscode.Uri | undefined> {
  const { uri } = catalog;
  const summary = uri ? await server.request('toolwright/summary', { uri }) : null;
  if (uri && summary && !summary.notDeferrable) {
    const choices = [
      {
        label: asPlainText(`Merge into ${fileNameOf(uri)}`),
        description: 'keeps your flags and descriptions',
        merges: true,
      },
      { label: 'Another file…', merges: false },
    ];
    const choice = await vscode.window.showQuickPick(choices, {
      title: IMPORT_TITLE,
      placeHolder: 'Where should the tools go?',
      ignoreFocusOut: true,
    });
    if (!choice || choice.merges) return choice && vscode.Uri.parse(uri);
  }
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  return vscode.window.showSaveDialog({
    title: 'Save the catalog as',
    defaultUri: folder && vscode.Uri.joinPath(folder, 'tools.json'),
    filters: { JSON: ['json'], YAML: ['yaml', 'yml'] },
  });
}

async function readPath({ server }: Services, source: PickedPath): Promise<ImportSource[]> {
  const { label, prefix, isFolder } = source;
  const code = await server.request('toolwright/readCode', { uri: vscode.Uri.file(source.path).toString(), label });
  if (code) return [{ label, prefix, ...code }];
  const paths = isFolder ? await filesIn(source.path) : [source.path];
  return Promise.all(
    paths.map(async (path) => ({ label: basename(path), prefix, path, text: await readTextFile(path) })),
  );
}

async function gather(
  readers: readonly [string, Reader][],
  progress: vscode.Progress<{ message?: string; increment?: number }>,
  token: vscode.CancellationToken,
): Promise<{ sources: ImportSource[]; failures: ImportNote[] } | undefined> {
  const signal = toSignal(token);
  const failures: ImportNote[] = [];
  const pending = new Map(readers.map(([label, reader]) => [reader, label]));
  const show = (increment = 0): void =>
    progress.report({ increment, message: asPlainText(`reading ${[...pending.values()].join(', ')}`) });
  const read = async ([label, reader]: [string, Reader]): Promise<ImportSource[]> => {
    try {
      return await reader(signal, (count) => {
        pending.set(reader, `${label} (${count} so far)`);
        show();
      });
    } catch (error) {
      failures.push({ kind: 'failed', subject: label, detail: (error as Error).message.replace(`${label}: `, '') });
      return [];
    } finally {
      pending.delete(reader);
      show(100 / readers.length);
    }
  };
  show();
  const sources = (await Promise.all(readers.map(read))).flat();
  return signal.aborted ? undefined : { sources, failures };
}

async function openOrCreate(uri: vscode.Uri): Promise<vscode.TextDocument> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { ignoreIfExists: true });
  if (uri.scheme !== 'untitled') await vscode.workspace.applyEdit(edit);
  return vscode.workspace.openTextDocument(uri);
}
