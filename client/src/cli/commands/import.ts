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
import {
  EMPTY_FOLDER,
  suggestPrefix,
  type ImportNote,
  type ImportSource,
} from '../../../../server/src/shared/import.ts';
import { plural, quote } from '../../../../server/src/shared/prose.ts';
import { parseHeader, readMcpConfig, serverFromAddress, withVariables } from '../../mcp/config.ts';
import type { McpServer } from '../../mcp/server.ts';
import { variableForChild } from '../../processes/environment.ts';
import { describeImport } from '../../workflows/import-report.ts';
import { openWorkspace } from '../inputs.ts';
import { readText, STANDARD_INPUT } from '../read.ts';
import { fail, inert, interruption, note, orThrow, print, toJson, writeOutput } from '../terminal.ts';
import { writeEdits } from '../write.ts';

export interface ImportOptions {
  mcp?: string[];
  header?: string[];
  mcpConfig?: string;
  server?: string[];
  prefix?: string;
  timeout: number;
  output?: string;
  format: 'text' | 'json';
}

const SERVERS_AT_ONCE = 4;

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

  const fromCode = await readCode(files, prefix);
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

type Attempt = (source: Omit<ImportSource, 'text'>, read: () => Promise<string>) => Promise<ImportSource[]>;

/** The files of code among the paths, and the folders that stand for code or for `sources`. */
async function readCode(names: readonly string[], prefix: string | undefined): Promise<ImportSource[]> {
  const workspace = openWorkspace();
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

async function readServers(
  { mcp = [], header = [], mcpConfig, server: chosen, prefix, timeout }: ImportOptions,
  attempt: Attempt,
): Promise<ImportSource[]> {
  const configured = mcpConfig ? readMcpConfig(await readText(mcpConfig), mcpConfig) : [];
  const unknown = chosen?.find((name) => !configured.some((server) => server.name === name));
  if (mcpConfig && configured.length === 0) throw new Error(`${mcpConfig} has no "servers" or "mcpServers".`);
  if (unknown !== undefined) throw new Error(`There is no server named ${quote(unknown)} in the config.`);
  if (!header.every(parseHeader)) throw new Error('A header is written "Name: value".');
  const headers = Object.fromEntries(header.flatMap((line) => Object.entries(parseHeader(line)!)));
  const servers = [
    ...mcp.map((address) => serverFromAddress(address, { headers })),
    ...configured.filter(({ name, disabled }) => chosen?.includes(name) ?? !disabled),
  ];
  for (const { name } of chosen ? [] : configured.filter(({ disabled }) => disabled))
    note(`${name}: skipped, since the config disables it`);
  if (servers.length === 0) return [];

  const { listMcpTools } = await import('../../mcp/client.ts');
  const signal = interruption();
  const read = (written: McpServer): Promise<ImportSource[]> => {
    const isConfigured = configured.includes(written);
    return attempt(
      { label: written.name, prefix: prefix ?? (isConfigured ? suggestPrefix(written.name) : undefined) },
      async () => {
        const { server, credentials } = isConfigured
          ? await withVariables(written, mcpConfig!, (id) => Promise.resolve(variableForChild(inputVariable(id))))
          : { server: written, credentials: [] };
        note(`${server.name}: connecting`);
        return listMcpTools(server, {
          signal,
          credentials,
          timeoutSeconds: timeout,
          onProgress: (count) => note(`${server.name}: ${plural(count, 'tool')}`),
        });
      },
    );
  };
  const sources = await pMap(servers, read, { concurrency: SERVERS_AT_ONCE });
  if (signal.aborted) throw new Error('Cancelled; nothing was written.');
  return sources.flat();
}

/** The command line cannot ask for `${input:api-key}`, so it reads `API_KEY`. */
function inputVariable(id: string): string {
  return id.toUpperCase().replace(/\W/g, '_');
}
