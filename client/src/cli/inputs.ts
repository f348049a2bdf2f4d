// From the paths on a command line to the documents that they stand for.
import { join, resolve } from 'node:path';
import { readText, stampOf, TOO_LARGE } from '../../../server/src/analysis/disk.ts';
import type { Document } from '../../../server/src/analysis/document.ts';
import { describeHalfTyped, whyNoCatalog } from '../../../server/src/analysis/overview.ts';
import { Workspace } from '../../../server/src/analysis/workspace.ts';
import type { Target } from '../../../server/src/catalog/catalog.ts';
import { CATALOG_MARK, SEARCHES_SUFFIX, SETTINGS_FILE } from '../../../server/src/protocol.ts';
import { isFile, isFolder, readInput, STANDARD_INPUT } from './read.ts';
import { fail, note } from './terminal.ts';

export interface Input {
  /** As the user would write it. */
  name: string;
  document: Document;
}

async function openFile(workspace: Workspace, name: string): Promise<Input> {
  const path = resolve(name);
  const document = workspace.opened(path) ?? workspace.open(path, await readInput(name));
  if (document.refusal) throw new Error(`${name}: ${document.refusal}`);
  return { name: name === STANDARD_INPUT ? '<stdin>' : name, document };
}

function notACatalog({ name, document }: Input): Error {
  return new Error(`${name}: ${whyNoCatalog(document)}`);
}

/** For a file of saved searches, the catalog that it names. Figures about part of a catalog would mislead. */
export async function openCatalog(name: string, target?: Target): Promise<Document> {
  const workspace = new Workspace(target);
  const input = await openFile(workspace, name);
  const catalog = workspace.catalogOf(input.document);
  if (!catalog) throw notACatalog(input);
  if (catalog.catalog.isHalfTyped) throw new Error(`${input.name}: ${describeHalfTyped(input.document, catalog)}`);
  return catalog;
}

/** Our files among the named ones and below the named folders. A path that fails is reported, and the others go on. */
export async function* findInputs(workspace: Workspace, paths: readonly string[]): AsyncGenerator<Input> {
  const seen = new Set<string>();
  for (const path of paths.length > 0 ? paths : ['.']) {
    const inFolder = isFolder(path);
    for (const name of inFolder ? await findJsonFiles(path) : [path]) {
      const absolute = resolve(name);
      if (seen.has(absolute) || (inFolder && !mayBeOurs(absolute))) continue;
      seen.add(absolute);
      if (workspace.isExcluded(absolute)) {
        if (!inFolder) note(`Skipped ${name}, which ${SETTINGS_FILE} excludes.`);
        continue;
      }
      try {
        const input = await openFile(workspace, name);
        if (input.document.role !== 'other') yield input;
        else if (inFolder) workspace.close(absolute);
        else throw notACatalog(input);
      } catch (error) {
        fail((error as Error).message);
      }
    }
  }
}

export async function findJsonFiles(folder: string, extensions = 'json,jsonc,jsonl'): Promise<string[]> {
  const { globby } = await import('globby');
  const found = await globby(`**/*.{${extensions}}`, {
    cwd: folder,
    dot: true,
    gitignore: true,
    // Links to files count; links to folders could loop.
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/node_modules', '**/.git'],
  });
  return found
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);
}

function mayBeOurs(path: string): boolean {
  if (path.endsWith(SETTINGS_FILE) || path.endsWith(SEARCHES_SUFFIX)) return true;
  if (stampOf(path) !== undefined) return CATALOG_MARK.test(readText(path) ?? '');
  note(`Skipped ${path}. ${TOO_LARGE}`);
  return false;
}
