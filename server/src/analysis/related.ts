// Finds the files that belong together, open or not.
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { SEARCHES_SUFFIX } from '../protocol.ts';
import { readStored } from './disk.ts';
import type { Document } from './document.ts';
import { findFiles, JSON_EXTENSIONS, matchFiles } from './folders.ts';
import { shows, SIGN_OF_SEARCHES, whyUnparsed } from './unread.ts';
import type { Workspace } from './workspace.ts';

export function searchesFileFor(catalogPath: string): string {
  return catalogPath.replace(/(\.json[cl]?)?$/, SEARCHES_SUFFIX);
}

/** The open documents, and the files in the workspace that are named as saved searches. */
export async function knownDocuments(workspace: Workspace): Promise<Document[]> {
  const paths = await Promise.all(workspace.roots.map((root) => matchFiles(root, `**/*${SEARCHES_SUFFIX}`)));
  return [...new Set([...workspace.openDocuments, ...paths.flat().flatMap((path) => workspace.load(path) ?? [])])];
}

/** The files of saved searches that name a catalog, whatever they are called, and the broken ones that seem to. */
export async function searchesFilesOf(catalog: Document): Promise<Document[]> {
  const { workspace, path } = catalog;
  if (!isAbsolute(path)) return [];
  const mayName = (text: string): boolean =>
    shows(text, SIGN_OF_SEARCHES) && text.replaceAll('\0', '').includes(basename(path));
  const paths = await Promise.all([
    matchFiles(dirname(path), `*.{${JSON_EXTENSIONS}}`),
    ...projectFoldersOf(catalog).map((folder) => findFiles(folder)),
  ]);
  const sibling = workspace.load(searchesFileFor(path));
  const candidates = new Set([sibling ?? [], documentsAmong(workspace, paths.flat(), mayName)].flat());
  return [...candidates].filter((document) => {
    const named = workspace.pathNamedBy(document);
    if (named !== undefined) return named === path;
    return document === sibling || (document.role !== 'catalog' && whyUnparsed(document) !== undefined);
  });
}

/** Of some names, those that another catalog under the same settings gives a tool too. */
export async function namesSharedWith(
  catalog: Document,
  settings: Document,
  names: readonly string[],
): Promise<Set<string>> {
  if (names.length === 0) return new Set();
  const { workspace } = catalog;
  const mayDefine = (text: string): boolean => names.some((name) => text.includes(JSON.stringify(name)));
  const others = documentsAmong(workspace, await findFiles(dirname(settings.path)), mayDefine).filter(
    ({ path, role }) => path !== catalog.path && role === 'catalog' && workspace.settingsDocumentFor(path) === settings,
  );
  return new Set(names.filter((name) => others.some((other) => other.catalog.indexByName.has(name))));
}

/** A catalog, its saved searches and its settings. */
export async function relatedTo(catalog: Document): Promise<Document[]> {
  return [catalog, await searchesFilesOf(catalog), catalog.workspace.settingsDocumentFor(catalog.path) ?? []].flat();
}

/** Outside the workspace, only a `toolwright.json` shows how far a project reaches. */
function projectFoldersOf({ workspace, path }: Document): string[] {
  if (workspace.roots.some((root) => path.startsWith(root + sep))) return workspace.roots;
  const settings = workspace.settingsDocumentFor(path);
  return settings ? [dirname(settings.path)] : [];
}

/** Among some files and all open documents. Only text that passes the test is parsed and kept. */
function documentsAmong(workspace: Workspace, paths: readonly string[], test: (text: string) => boolean): Document[] {
  const passes = (path: string): boolean => {
    const stored = workspace.opened(path)?.source.buffer ?? readStored(path);
    return 'text' in stored && test(stored.text);
  };
  return [...new Set([...workspace.openDocuments.map(({ path }) => path), ...paths])]
    .filter(passes)
    .flatMap((path) => workspace.load(path) ?? []);
}
