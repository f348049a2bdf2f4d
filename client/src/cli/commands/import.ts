import { resolve } from 'node:path';
import pMap from 'p-map';
import {
  applyEdits,
  DATA_FILES,
  DISK,
  Document,
  endingsOf,
  formatOf,
  IMPORTED_EXTENSIONS,
  importTools,
  isCode,
  isFolder,
  isLegalName,
  readCodeToImport,
  Workspace,
} from '../../../../server/src/analysis.ts';
import { EMPTY_FOLDER, type ImportNote, type ImportSource } from '../../../../server/src/shared/import.ts';
import { describeImport } from '../../workflows/import-report.ts';
import { openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { readText, STANDARD_INPUT } from '../read.ts';
import { readServers, type Attempt, type ServerOptions } from '../servers.ts';
import { fail, inert, orThrow, print, toJson, writeOutput } from '../terminal.ts';
import { writeEdits } from '../write.ts';

export interface ImportOptions extends ServerOptions, WorkspaceOptions {
  output?: string;
  format: 'text' | 'json';
}

export async function importCommand(files: string[], options: ImportOptions): Promise<void> {
  const { prefix } = options;
  const output = options.output === STANDARD_INPUT ? undefined : options.output;
  if (files.length === 0 && !options.mcp && !options.mcpConfig)
    throw new Error('Name files to import, or give --mcp or --mcp-config.');
  if (prefix && !isLegalName(prefix)) throw new Error('A prefix may hold only letters, digits, "_" and "-".');
  const failures: ImportNote[] = [];
  const attempt: Attempt = async (source, read) => {
    try {
      return [{ ...source, text: await read() }];
    } catch (error) {
      const { label } = source;
      failures.push({ kind: 'failed', subject: label, detail: (error as Error).message.replace(`${label}: `, '') });
      return [];
    }
  };

  const fromCode = await readCode(files, options);
  const dataPaths = files.filter((name) => !fromCode.some(({ label }) => label === name));
  const listings = await Promise.all(dataPaths.map(filesAt));
  for (const folder of dataPaths.filter((_path, index) => listings[index]!.length === 0))
    failures.push({ kind: 'failed', subject: folder, detail: EMPTY_FOLDER });
  const names = listings.flat();
  const fromFiles = await pMap(names, (name) => attempt({ label: name, prefix, path: name }, () => readText(name)), {
    concurrency: 1,
  });
  const sources = [...fromCode, ...fromFiles.flat(), ...(await readServers(options, attempt))];
  // Read last, so that an edit made while the servers answered is not lost.
  const workspace = new Workspace(DISK);
  const target = output ? workspace.loadOrBlank(resolve(output)) : new Document(workspace, resolve('<stdout>'), '');
  const { edits, summary, notes } = orThrow(importTools(workspace, target, sources, failures));
  if (output) writeEdits(workspace, [{ document: target, edits }]);
  else writeOutput(applyEdits('', edits));

  const lines =
    options.format === 'json'
      ? [toJson({ summary, notes })]
      : describeImport({ summary, notes: notes.filter(({ kind }) => kind !== 'failed') }).map(inert);
  // Without a file to write to, standard output carries the catalog. Failures go to standard error either way.
  if (output) print(lines);
  else process.stderr.write(`${lines.join('\n')}\n`);
  for (const { subject, detail } of notes.filter(({ kind }) => kind === 'failed')) fail(`${subject}: ${detail}`);
}

/** The files of code among the paths, and the folders that stand for code or for `sources`. */
async function readCode(names: readonly string[], { prefix, run }: ImportOptions): Promise<ImportSource[]> {
  const workspace = openWorkspace({ run });
  const sources: ImportSource[] = [];
  for (const name of names.filter((each) => isFolder(each) || isCode(formatOf(each)))) {
    const read = await readCodeToImport(workspace, resolve(name), name);
    if (read) sources.push({ label: name, prefix, ...read });
  }
  return sources;
}

/** Any other folder stands for the files in it, as when each tool has its own. */
function filesAt(path: string): Promise<string[]> {
  return isFolder(path)
    ? DISK.list(path, { ...DATA_FILES, endings: endingsOf(IMPORTED_EXTENSIONS) })
    : Promise.resolve([path]);
}
