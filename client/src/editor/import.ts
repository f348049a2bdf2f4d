import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { ImportFailure, ImportRequest, ImportSource } from '../../../server/src/shared/import.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { originOfServer } from '../workflows/import-origin.ts';
import { toSignal } from './cancellation.ts';
import { mergeInto } from './import-merge.ts';
import { filesIn, IMPORT_TITLE, pickSources, readTextFile, type PickedPath } from './import-sources.ts';
import { pickTarget } from './import-target.ts';
import { wasDone } from './notify.ts';
import { prepareServers } from './server-reading.ts';
import type { Services } from './services.ts';

/** A step of the walkthrough takes the keyboard 250 ms after it is opened, even from a prompt. */
const WALKTHROUGH_SETTLES_MS = 400;

type Reader = (signal: AbortSignal, onProgress: (tools: number) => void) => Promise<ImportSource[]>;

export async function askAndImport(services: Services, output: vscode.OutputChannel, caller: unknown): Promise<void> {
  if (!vscode.workspace.isTrusted)
    return void wasDone({ refused: 'Importing can start programs, so it needs a trusted workspace.' });
  if (caller === 'walkthrough') await sleep(WALKTHROUGH_SETTLES_MS);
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
    async (signal, onProgress) => {
      if ('path' in source) return readPath(services, source);
      const { label, server, configPath } = source;
      const origin = originOfServer(server, configPath ? 'configured' : 'server');
      // Nobody was asked for a configured server's prefix, so it keeps the one that it has in the catalog.
      const prefix = configPath ? undefined : source.prefix;
      return [{ label, origin, prefix, text: await listServer(source, signal, onProgress) }];
    },
  ]);
  const gathered = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: IMPORT_TITLE, cancellable: true },
    (progress, token) => gather(readers, progress, token),
  );
  if (gathered) await mergeInto(services, target, gathered, output);
}

async function readPath({ server }: Services, source: PickedPath): Promise<ImportSource[]> {
  const { label, prefix, isFolder } = source;
  const code = await server.request('toolwright/readCode', { uri: vscode.Uri.file(source.path).toString(), label });
  const origin = { kind: 'path', path: source.path } as const;
  if (code) return [{ label, origin, prefix, ...code }];
  const paths = isFolder ? await filesIn(source.path) : [source.path];
  return Promise.all(
    paths.map(async (path) => ({ label: basename(path), origin, prefix, path, text: await readTextFile(path) })),
  );
}

async function gather(
  readers: readonly [string, Reader][],
  progress: vscode.Progress<{ message?: string; increment?: number }>,
  token: vscode.CancellationToken,
): Promise<ImportRequest | undefined> {
  const signal = toSignal(token);
  const failures: ImportFailure[] = [];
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
      failures.push({ label, cause: (error as Error).message.replace(`${label}: `, '') });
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
