// Finds the files that belong together, open or not.
import { dirname, isAbsolute, resolve } from 'node:path';
import { SEARCHES_SUFFIX } from '../protocol.ts';
import { readText, stampOf } from './disk.ts';
import type { Document } from './document.ts';
import type { Workspace } from './workspace.ts';

/** The open documents, and the files of saved searches in the workspace. */
export async function knownDocuments(workspace: Workspace): Promise<Document[]> {
  const paths = await Promise.all(workspace.roots.map((root) => findFiles(root, `**/*${SEARCHES_SUFFIX}`)));
  return [...new Set([...workspace.openDocuments, ...paths.flat().flatMap((path) => workspace.load(path) ?? [])])];
}

/** A catalog, its saved searches and its settings. Beside it, a file of searches may have any name. */
export async function relatedTo(catalog: Document): Promise<Document[]> {
  const { workspace, path } = catalog;
  const beside = (isAbsolute(path) ? await findFiles(dirname(path), '*.{json,jsonc}') : [])
    .filter((other) => other !== path && stampOf(other) && readText(other)?.includes('"searches"'))
    .flatMap((other) => workspace.load(other) ?? []);
  const searches = [...new Set([...(await knownDocuments(workspace)), ...beside])].filter(
    (document) => document.role === 'searches' && workspace.catalogOf(document) === catalog,
  );
  return [catalog, ...searches, workspace.settingsDocumentFor(path) ?? []].flat();
}

async function findFiles(cwd: string, glob: string): Promise<string[]> {
  const { globby } = await import('globby');
  const found = await globby(glob, {
    cwd,
    ignore: ['**/node_modules'],
    followSymbolicLinks: false,
    suppressErrors: true,
  });
  return found.map((name) => resolve(cwd, name));
}
