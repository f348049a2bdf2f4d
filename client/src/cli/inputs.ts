// From the paths on a command line to the documents that they stand for.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { readStored } from '../../../server/src/analysis/disk.ts';
import { Document } from '../../../server/src/analysis/document.ts';
import { findFiles } from '../../../server/src/analysis/folders.ts';
import { whyIncomplete, whyNoCatalog, whyNotSkipped } from '../../../server/src/analysis/unread.ts';
import { Workspace } from '../../../server/src/analysis/workspace.ts';
import type { Target } from '../../../server/src/catalog/catalog.ts';
import { SETTINGS_FILE } from '../../../server/src/protocol.ts';
import { isFolder, readInput, STANDARD_INPUT, STANDARD_INPUT_PATH } from './read.ts';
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

export function toInput(document: Document): Input {
  return { name: relative('', document.path), document };
}

/** The project is the repository that the command runs in, or else the current folder. */
export function openWorkspace(target?: Target): Workspace {
  const workspace = new Workspace(target);
  let folder = resolve();
  while (!existsSync(join(folder, '.git')) && folder !== dirname(folder)) folder = dirname(folder);
  workspace.roots = [folder === dirname(folder) ? resolve() : folder];
  return workspace;
}

async function openNamed(workspace: Workspace, name: string): Promise<Input> {
  const path = name === STANDARD_INPUT ? STANDARD_INPUT_PATH : resolve(name);
  const document = workspace.adopt(new Document(workspace, path, await readInput(name)));
  const shown = name === STANDARD_INPUT ? basename(path) : name;
  const problem = document.refusal ?? (document.role === 'other' ? whyNoCatalog(document) : undefined);
  if (problem) throw new Error(`${shown}: ${problem}`);
  return { name: shown, document };
}

async function openFound(workspace: Workspace, name: string, sign: RegExp): Promise<Input | undefined> {
  const path = resolve(name);
  const document = new Document(workspace, path, readStored(path));
  const isOurs = document.role !== 'other';
  const problem = isOurs ? document.refusal : await whyNotSkipped(document, sign);
  if (!isOurs && !problem) return undefined;
  workspace.adopt(document);
  if (problem) throw new Error(`${name}: ${problem}`);
  return { name, document };
}

/** For a file of saved searches, the catalog that it names. Figures about part of a catalog would mislead. */
export async function openCatalog(name: string, target?: Target): Promise<Document> {
  const workspace = openWorkspace(target);
  const input = await openNamed(workspace, name);
  const catalog = workspace.catalogOf(input.document);
  if (!catalog) throw new Error(`${input.name}: ${whyNoCatalog(input.document)}`);
  const problem = whyIncomplete(catalog);
  if (problem) throw new Error(`${catalog === input.document ? input.name : toInput(catalog).name}: ${problem}`);
  return catalog;
}

/**
 * Our files among the named ones and below the named folders. A path that fails is reported, and the others go on. In a
 * folder, so is a file that cannot be read as JSON but shows the `sign` of what is looked for.
 */
export async function findInputs(workspace: Workspace, paths: readonly string[], sign: RegExp): Promise<Inputs> {
  const found: Inputs = { inputs: [], unread: 0 };
  const seen = new Set<string>();
  const named = new Set(paths.filter((path) => !isFolder(path)).map((path) => resolve(path)));
  for (const path of paths.length > 0 ? paths : ['.']) {
    for (const name of isFolder(path) ? await findFiles(path) : [path]) {
      const absolute = resolve(name);
      if (seen.has(absolute)) continue;
      seen.add(absolute);
      if (workspace.isExcluded(absolute)) {
        if (named.has(absolute)) note(`Skipped ${name}, which ${SETTINGS_FILE} excludes.`);
        continue;
      }
      try {
        const input = await (named.has(absolute) ? openNamed(workspace, name) : openFound(workspace, name, sign));
        if (input) found.inputs.push(input);
      } catch (error) {
        fail((error as Error).message);
        found.unread++;
      }
    }
  }
  return found;
}
