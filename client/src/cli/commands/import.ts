import { resolve } from 'node:path';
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
import {
  EMPTY_FOLDER,
  type ImportFailure,
  type ImportReport,
  type ImportSource,
  type Origin,
} from '../../../../server/src/shared/import.ts';
import { listOf, plural } from '../../../../server/src/shared/prose.ts';
import { describeImport } from '../../workflows/import-report.ts';
import { openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { isPipe, readText, STANDARD_INPUT } from '../read.ts';
import { readServers, type Attempt, type ServerOptions } from '../servers.ts';
import { exitWith, fail, FAULTS_FOUND, inert, orThrow, print, toJson, writeOutput } from '../terminal.ts';
import { writeEdits } from '../write.ts';

export interface ImportOptions extends ServerOptions, WorkspaceOptions {
  output?: string;
  check?: boolean;
  prune?: boolean;
  format: 'text' | 'json';
}

export async function importCommand(files: string[], options: ImportOptions): Promise<void> {
  const { prefix, check, prune } = options;
  const output = options.output === STANDARD_INPUT ? undefined : options.output;
  if (files.length === 0 && !options.mcp && !options.mcpConfig)
    throw new Error('Name files to import, or give --mcp or --mcp-config.');
  if (prefix && !isLegalName(prefix)) throw new Error('A prefix may hold only letters, digits, "_" and "-".');
  if ((check || prune) && !output) throw new Error('--check and --prune need a catalog. Name it with -o.');
  const failures: ImportFailure[] = [];
  const attempt: Attempt = async (source, read) => {
    try {
      return [{ ...source, text: await read() }];
    } catch (error) {
      const { label, origin } = source;
      failures.push({ label, origin, cause: (error as Error).message.replace(`${label}: `, '') });
      return [];
    }
  };

  const fromCode = await readCode(files, options);
  const fromFiles: ImportSource[][] = [];
  for (const named of files.filter((name) => !fromCode.some(({ label }) => label === name))) {
    const origin = originOf(named);
    const names = await filesAt(named);
    if (names.length === 0) failures.push({ label: named, cause: EMPTY_FOLDER });
    for (const label of names)
      fromFiles.push(await attempt({ label, origin, prefix, path: resolve(label) }, () => readText(label)));
  }
  const sources = [...fromCode, ...fromFiles.flat(), ...(await readServers(options, attempt))];
  // Read last, so that an edit made while the servers answered is not lost.
  const workspace = new Workspace(DISK);
  const target = output ? workspace.loadOrBlank(resolve(output)) : new Document(workspace, resolve('<stdout>'), '');
  const { edits, lockEdit, ...report } = orThrow(importTools(workspace, target, { sources, failures, prune }));
  if (!output) writeOutput(applyEdits('', edits));
  else if (!check) writeEdits(workspace, [{ document: target, edits }, lockEdit]);

  const { notes, hasDrift, uncompared } = report;
  const summary = check ? `${report.summary} ${verdictOn(output!, report)}` : report.summary;
  const lines =
    options.format === 'json'
      ? [toJson({ summary, notes, drift: hasDrift })]
      : describeImport({ summary, notes: notes.filter(({ kind }) => kind !== 'failed') }).map(inert);
  // Without a file to write to, standard output carries the catalog. Failures go to standard error either way.
  if (output) print(lines);
  else process.stderr.write(`${lines.join('\n')}\n`);
  if (check ? hasDrift : notes.some(({ kind }) => kind === 'gone')) exitWith(FAULTS_FOUND);
  if (check && uncompared > 0) fail(`${plural(uncompared, 'tool')} could not be compared.`);
  for (const { subject, detail } of notes.filter(({ kind }) => kind === 'failed')) fail(`${subject}: ${detail}`);
}

function verdictOn(catalog: string, { hasDrift, otherSources }: ImportReport): string {
  const others = listOf(otherSources.slice(0, 5), otherSources.length);
  const drift = hasDrift ? `${catalog} is out of date. ` : '';
  return `${drift}Nothing was written.${others && ` Not compared: the tools from ${others}.`}`;
}

function originOf(name: string): Origin | undefined {
  return name === STANDARD_INPUT || isPipe(name) ? undefined : { kind: 'path', path: resolve(name) };
}

/** The files of code among the paths, and the folders that stand for code or for `sources`. */
async function readCode(names: readonly string[], { prefix, run }: ImportOptions): Promise<ImportSource[]> {
  const workspace = openWorkspace({ run });
  const sources: ImportSource[] = [];
  for (const name of names.filter((each) => isFolder(each) || isCode(formatOf(each)))) {
    const read = await readCodeToImport(workspace, resolve(name), name);
    if (read) sources.push({ label: name, origin: originOf(name), prefix, ...read });
  }
  return sources;
}

/** Any other folder stands for the files in it, as when each tool has its own. */
function filesAt(path: string): Promise<string[]> {
  return isFolder(path)
    ? DISK.list(path, { ...DATA_FILES, endings: endingsOf(IMPORTED_EXTENSIONS) })
    : Promise.resolve([path]);
}
