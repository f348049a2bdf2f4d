// From the paths on a command line to the documents that they stand for.

import { basename, dirname, join, relative, resolve } from 'node:path';
import {
  describeChoiceOfCatalog,
  DISK,
  Document,
  findToolsInText,
  formatOf,
  isFolder,
  isCode,
  KNOWN_EXTENSION,
  openFolder,
  OUR_FILES,
  prepare,
  settingsOfProgramAt,
  walkFolder,
  whyIncomplete,
  whyNoCatalog,
  whyUnparsed,
  Workspace,
  type Quest,
  type Target,
} from '../../../server/src/analysis.ts';
import { IS_A_LOCK, isLockFile, SETTINGS_FILE } from '../../../server/src/shared/files.ts';
import { listOf } from '../../../server/src/shared/prose.ts';
import { allowPrograms } from './programs.ts';
import { readInput, STANDARD_INPUT, STANDARD_INPUT_PATH } from './read.ts';
import { repositoryAround } from './repository.ts';
import { fail, note } from './terminal.ts';

export interface Input {
  /** As the user would write it. */
  name: string;
  document: Document;
}

export interface Inputs {
  inputs: Input[];
  /** How many files and folders could not be read. Each has been reported. */
  unread: number;
}

/** The name of another file, spelt as the user has spelt that of the input. */
export function nameBeside({ name, document }: Input, path: string): string {
  return path === document.path ? name : join(dirname(name), relative(dirname(document.path), path));
}

export function toInput(document: Document): Input {
  return { name: relative('', document.path) || '.', document };
}

export interface WorkspaceOptions {
  /** Whether the programs that the settings name may be started. */
  run?: boolean | undefined;
}

/** The project is the repository that the command runs in, or else the current folder. */
export function openWorkspace({ run }: WorkspaceOptions, target?: Target): Workspace {
  const workspace = new Workspace(DISK, target);
  if (run) allowPrograms(workspace, { repeats: false });
  workspace.roots = [repositoryAround(resolve()) ?? resolve()];
  return workspace;
}

export async function openNamed(workspace: Workspace, name: string): Promise<Input> {
  const path = name === STANDARD_INPUT ? STANDARD_INPUT_PATH : resolve(name);
  const document = workspace.open(new Document(workspace, path, await readInput(name)));
  const shown = name === STANDARD_INPUT ? basename(path) : name;
  await prepare(workspace, document);
  const ofProgram = mayBeCode(document) ? await openProgramAt(workspace, path) : undefined;
  if (ofProgram) return ofProgram;
  const problem = document.refusal ?? (document.role === 'other' ? whyNoCatalog(document) : undefined);
  if (problem) throw new Error(`${shown}: ${problem}`);
  return { name: shown, document };
}

/** It shows no tools by itself, and is not a data file that is broken. */
function mayBeCode(document: Document): boolean {
  const { role, refusal, format, path } = document;
  if (role !== 'other' || refusal) return false;
  return isCode(format) || !KNOWN_EXTENSION.test(path) || whyUnparsed(document) === undefined;
}

/** A program's code stands for the settings that name the program. */
async function openProgramAt(workspace: Workspace, path: string): Promise<Input | undefined> {
  const settings = settingsOfProgramAt(workspace, path);
  if (!settings) return undefined;
  await prepare(workspace, workspace.open(settings));
  return toInput(settings);
}

async function openNamedFolder(workspace: Workspace, name: string): Promise<Input> {
  const document = await openFolder(workspace, resolve(name));
  if ('refused' in document) {
    const ofProgram = await openProgramAt(workspace, resolve(name));
    if (ofProgram) return ofProgram;
    throw new Error(`${name}: ${document.refused}`);
  }
  const problem = document.role === 'other' ? (whyIncomplete(document) ?? whyNoCatalog(document)) : undefined;
  if (problem) throw new Error(`${name}: ${problem}`);
  return { name: document.gathering ? name : toInput(document).name, document };
}

/** For a file of code its package, and for a file of saved searches the catalog that it names. Figures about part of a catalog would mislead. */
export async function openCatalog(workspace: Workspace, name: string): Promise<Document> {
  const input = isFolder(name) ? await openNamedFolder(workspace, name) : await openNamed(workspace, name);
  const catalog = workspace.catalogOf(input.document);
  if (!catalog) throw new Error(`${input.name}: ${whyNoCatalog(input.document)}`);
  const problem = whyIncomplete(catalog);
  const shown = catalog === input.document ? input.name : toInput(catalog).name;
  if (problem) throw new Error(`${shown}: ${problem}`);
  const choice = describeChoiceOfCatalog(catalog);
  if (choice) note(`${shown}: ${choice}`);
  return catalog;
}

/** Our files among the named ones and below the named folders. A path that fails is reported, and the others go on. */
export async function findInputs(
  workspace: Workspace,
  paths: readonly string[],
  quest: Quest,
  ifNamedIsExcluded: 'skip' | 'open' = 'skip',
): Promise<Inputs> {
  const byPath = new Map<string, Input>();
  let unread = 0;
  const reject = (message: string): void => {
    fail(message);
    unread++;
  };
  const named = new Set(paths.filter((path) => !isFolder(path)).map((path) => resolve(path)));
  const seen = new Set<string>();
  const isNew = (path: string): boolean => !seen.has(path) && Boolean(seen.add(path));
  const recordings: Input[] = [];
  // Several paths may stand for the same settings.
  const add = (input: Input): void => {
    if (!byPath.has(input.document.path)) byPath.set(input.document.path, input);
  };

  for (const path of paths.length > 0 ? paths : ['.']) {
    const absolute = resolve(path);
    if (named.has(absolute)) {
      if (!isNew(absolute)) continue;
      // Excluded code is part of no package, so there would be nothing to open.
      const mayOpen = ifNamedIsExcluded === 'open' && !isCode(formatOf(absolute));
      if (workspace.isExcluded(absolute) && !mayOpen) note(`Skipped ${path}, which ${SETTINGS_FILE} excludes.`);
      else if (isLockFile(absolute)) note(`Skipped ${path}. ${IS_A_LOCK}`);
      else await openNamed(workspace, path).then(add, (error: Error) => reject(error.message));
      continue;
    }
    workspace.packages.named.add(absolute);
    const met = (await walkFolder(workspace, absolute, quest)).filter(
      ({ document }) => !named.has(document.path) && isNew(document.path),
    );
    // A package looks at all its files again after one is opened, so all are opened first.
    for (const { document } of met) workspace.open(document);
    for (const { document, problem, isRecording } of met) {
      const input = { name: join(path, relative(absolute, document.path)), document };
      await prepare(workspace, document);
      if (problem) reject(`${input.name}: ${problem}`);
      else if (isRecording) recordings.push(input);
      else add(input);
    }
    const ofProgram = met.length === 0 && quest === OUR_FILES ? await openProgramAt(workspace, absolute) : undefined;
    if (ofProgram) add(ofProgram);
  }
  const [first] = recordings;
  if (first && quest === OUR_FILES)
    note(`Skipped ${listOf([first.name], recordings.length)}. ${findToolsInText(first.document)!.reason}`);
  return { inputs: [...byPath.values()], unread };
}
