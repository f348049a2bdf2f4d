// Finds the files that belong together, open or not.
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { SEARCHES_SUFFIX } from '../shared/files.ts';
import { ALL_EXTENSIONS, isCode, KNOWN_EXTENSION } from '../sources/formats.ts';
import type { Document } from './document.ts';
import { DATA_FILES, type Listing } from './file-system.ts';
import { prepare } from './folders.ts';
import { ANY_SIGN, SIGN_OF_SEARCHES } from './signs.ts';
import { whyUnparsed } from './unread.ts';
import { pathNamedBy, type Workspace } from './workspace.ts';

const BESIDE: Listing = { ...DATA_FILES, depth: 0, skipsIgnored: false };
const NAMED_AS_SEARCHES: Listing = { endings: [SEARCHES_SUFFIX], skipsIgnored: false };
const NAMES_A_CATALOG = new RegExp(
  String.raw`\bcatalog['"”]?\s{0,9}:\s{0,60}[^\n]{0,500}?(?:\.(?:${ALL_EXTENSIONS.join('|')})\b|[./]['"\s])`,
);

export function searchesFileFor({ settingsPath }: Document): string {
  return settingsPath.replace(KNOWN_EXTENSION, '') + SEARCHES_SUFFIX;
}

/** The open documents, and the files in the workspace that are named as saved searches. */
export async function knownDocuments(workspace: Workspace): Promise<Document[]> {
  const paths = await Promise.all(workspace.roots.map((root) => workspace.list(root, NAMED_AS_SEARCHES)));
  return loadWithOpen(workspace, paths.flat(), NAMES_A_CATALOG);
}

/** A catalog, its saved searches and its settings. */
export async function filesAbout(workspace: Workspace, catalog: Document): Promise<Document[]> {
  return [
    catalog,
    await searchFilesOf(workspace, catalog),
    workspace.settingsDocumentFor(catalog.settingsPath) ?? [],
  ].flat();
}

/** The files of saved searches that name a catalog, whatever they are called, and the broken ones that seem to. */
export async function searchFilesOf(workspace: Workspace, catalog: Document): Promise<Document[]> {
  return (await searchFilesOfEach(workspace, [catalog])).get(catalog)!;
}

/** The same for many catalogs, with one look at each file. */
export async function searchFilesOfEach(
  workspace: Workspace,
  catalogs: readonly Document[],
): Promise<Map<Document, Document[]>> {
  const saved = catalogs.filter(({ settingsPath }) => isAbsolute(settingsPath));
  const folders = new Set(saved.map(({ settingsPath }) => dirname(settingsPath)));
  const roots = new Set(saved.flatMap(({ settingsPath }) => projectFoldersOf(workspace, settingsPath)));
  const listed = await Promise.all([
    ...[...folders].map((folder) => workspace.list(folder, BESIDE)),
    ...[...roots].flatMap((root) => [workspace.list(root, DATA_FILES), workspace.list(root, NAMED_AS_SEARCHES)]),
  ]);
  const paths = [...saved.map(searchesFileFor), ...listed.flat()];
  const { realPathOf } = workspace.files;
  const byCatalog = Map.groupBy(
    saved.length > 0 ? await loadWithOpen(workspace, paths, NAMES_A_CATALOG) : [],
    (file) => {
      const named = pathNamedBy(file);
      return named && realPathOf(workspace.catalogAt(named)?.path ?? named);
    },
  );
  const candidatesFor = ({ path, home }: Document): Document[] =>
    [realPathOf(home.path), undefined].flatMap((key) => (isAbsolute(path) && byCatalog.get(key)) || []);
  return new Map(catalogs.map((catalog) => [catalog, searchFilesAmong(workspace, catalog, candidatesFor(catalog))]));
}

export function searchFilesAmong(workspace: Workspace, catalog: Document, candidates: readonly Document[]): Document[] {
  const { path } = catalog;
  const { realPathOf } = workspace.files;
  const realPath = realPathOf(path);
  const belongs = (document: Document): boolean => {
    const named = pathNamedBy(document);
    if (named !== undefined) return realPathOf(named) === realPath || workspace.catalogAt(named) === catalog;
    if (document.path === searchesFileFor(catalog)) return true;
    if (document.role === 'catalog' || document.isJsonLines || isCode(document.format)) return false;
    const text = document.buffer.text.replaceAll('\0', '');
    return SIGN_OF_SEARCHES.test(text) && text.includes(basename(path)) && whyUnparsed(document) !== undefined;
  };
  // Excluded searches still belong to a catalog that is excluded with them.
  const counts = (document: Document): boolean => !workspace.isExcluded(document.path) || workspace.isExcluded(path);
  const files = candidates.filter(belongs).filter(counts);
  const realPaths = files.map((file) => realPathOf(file.path));
  return files.filter((_file, index) => realPaths.indexOf(realPaths[index]!) === index);
}

/** The other catalogs under the same settings as this one. */
export async function catalogsBeside(
  workspace: Workspace,
  { path }: Document,
  settings: Document,
): Promise<Document[]> {
  const { realPathOf } = workspace.files;
  const found = await loadWithOpen(workspace, await workspace.list(dirname(settings.path), DATA_FILES), ANY_SIGN);
  return found.filter(
    (other) =>
      other.role === 'catalog' &&
      workspace.settingsDocumentFor(other.path) === settings &&
      realPathOf(other.home.path) !== realPathOf(path),
  );
}

/** Outside the workspace, only a `toolwright.json` shows how far a project reaches. */
function projectFoldersOf(workspace: Workspace, path: string): string[] {
  if (workspace.roots.some((root) => path.startsWith(root + sep))) return workspace.roots;
  const settings = workspace.settingsDocumentFor(path);
  return settings ? [dirname(settings.path)] : [];
}

async function loadWithOpen(workspace: Workspace, paths: readonly string[], sign: RegExp): Promise<Document[]> {
  const documents = new Set(workspace.openDocuments);
  for await (const document of workspace.loadEach([...new Set(paths)], () => sign)) documents.add(document);
  for (const document of documents) await prepare(workspace, document);
  return [...documents];
}
