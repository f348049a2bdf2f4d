import { dirname, join, relative, resolve } from 'node:path';
import {
  diffPaths,
  diffVersions,
  DISK,
  Document,
  isFolder,
  realPathOf,
  whyNoSearches,
  Workspace,
  type FileSystem,
  type NamedPath,
} from '../../../../server/src/analysis.ts';
import { findBase } from '../git/base.ts';
import { filesAt } from '../git/commit-files.ts';
import { openNamed, openWorkspace, toInput } from '../inputs.ts';
import { readInput } from '../read.ts';
import { DIFF_FORMATS } from '../report/diff.ts';
import { isWorse, toReport, type DiffReport } from '../report/diff-data.ts';
import { exitWith, fail, FAULTS_FOUND, orThrow, print } from '../terminal.ts';

export interface DiffOptions {
  base?: string;
  searches?: string;
  format: keyof typeof DIFF_FORMATS;
}

export async function diff(paths: string[], { base, searches, format }: DiffOptions): Promise<void> {
  if (base === undefined ? paths.length !== 2 : paths.length > 1)
    throw new Error(
      'Name two paths, as in "diff old.json new.json", or at most one with --base, as in "diff --base main".',
    );
  const report = await (base === undefined
    ? compareNamed(paths[0]!, paths[1]!, searches)
    : compareWithBase(base, paths[0]));
  print(DIFF_FORMATS[format](report));
  for (const { side, file, reason } of report.unread)
    fail(`${file}${base !== undefined && side === 'before' ? ` at ${base}` : ''}: ${reason}`);
  if (isWorse(report)) exitWith(FAULTS_FOUND);
}

async function compareWithBase(ref: string, name = '.'): Promise<DiffReport> {
  const path = withRealFolders(resolve(name));
  const base = findBase(nearestFolder(path), ref);
  const open = (files: FileSystem): Workspace => Object.assign(new Workspace(files), { roots: [base.root] });
  const result = await diffVersions(open(filesAt(base)), open(DISK), path);
  if ('refused' in result) throw new Error(`${name}: ${result.refused}`);
  const nameOf = (document: Document): string => toInput(document).name;
  return toReport(result, { before: nameOf, after: nameOf }, { ref, commit: base.commit, isBehind: base.isBehind });
}

/** Git knows a file only by its real folder. The path may be one that has been deleted. */
function withRealFolders(path: string): string {
  const folder = nearestFolder(path);
  return join(realPathOf(folder), relative(folder, path));
}

function nearestFolder(path: string): string {
  return isFolder(path) || path === dirname(path) ? path : nearestFolder(dirname(path));
}

async function compareNamed(oldName: string, newName: string, searches: string | undefined): Promise<DiffReport> {
  const [earlier, later] = [await openSide(oldName), await openSide(newName)];
  const searchFile = searches === undefined ? undefined : await openSearches(searches);
  const result = orThrow(await diffPaths(earlier, later, searchFile));
  return toReport(result, { before: namesFrom(earlier), after: namesFrom(later) });
}

async function openSide(name: string): Promise<NamedPath> {
  const workspace = openWorkspace({});
  const path = isFolder(name) ? resolve(name) : (await openNamed(workspace, name)).document.path;
  return { workspace, path, name };
}

/** The catalog that the file names is not read. */
async function openSearches(name: string): Promise<Document> {
  const document = new Document(openWorkspace({}), resolve(name), await readInput(name));
  const problem = whyNoSearches(document);
  if (problem) throw new Error(`${name}: ${problem}`);
  return document;
}

function namesFrom({ path, name }: NamedPath): (document: Document) => string {
  return (document) => (document.path === path ? name : toInput(document).name);
}
