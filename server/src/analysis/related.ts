// Finds the files that belong together, open or not.
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { CATALOG_MARK, SEARCHES_SUFFIX } from '../protocol.ts';
import { readStored, realPathOf } from './disk.ts';
import type { Document } from './document.ts';
import { findFiles, matchFiles } from './folders.ts';
import { shows, SIGN_OF_SEARCHES, whyUnparsed } from './unread.ts';
import type { Workspace } from './workspace.ts';

const NAMES_A_CATALOG = /\bcatalog['"”]?\s{0,9}:\s{0,9}['"“]/;

export function searchesFileFor(catalogPath: string): string {
  return catalogPath.replace(/(\.json[cl]?)?$/, SEARCHES_SUFFIX);
}

/** The open documents, and the files in the workspace that are named as saved searches. */
export async function knownDocuments(workspace: Workspace): Promise<Document[]> {
  const paths = await Promise.all(workspace.roots.map((root) => matchFiles(root, `**/*${SEARCHES_SUFFIX}`)));
  return withOpenDocuments(workspace, paths.flat());
}

/** Searches each folder once, however many catalogs it is asked about. Make a new one for each command or request. */
export class RelatedFiles {
  readonly #found = new Map<string, Promise<string[]>>();

  /** A catalog, its saved searches and its settings. */
  async of(catalog: Document): Promise<Document[]> {
    return [catalog, await this.searchesOf(catalog), catalog.workspace.settingsDocumentFor(catalog.path) ?? []].flat();
  }

  /** The files of saved searches that name a catalog, whatever they are called, and the broken ones that seem to. */
  async searchesOf(catalog: Document): Promise<Document[]> {
    const { workspace, path } = catalog;
    if (!isAbsolute(path)) return [];
    const folder = dirname(path);
    const found = await Promise.all([
      this.#find(`beside ${folder}`, NAMES_A_CATALOG, () => matchFiles(folder, '*.{json,jsonc}')),
      ...projectFoldersOf(catalog).flatMap((root) => [
        this.#find(`searches in ${root}`, NAMES_A_CATALOG, () => findFiles(root, 'json,jsonc')),
        this.#find(`named in ${root}`, NAMES_A_CATALOG, () => matchFiles(root, `**/*${SEARCHES_SUFFIX}`)),
      ]),
    ]);

    const sibling = searchesFileFor(path);
    const realPath = realPathOf(path);
    const belongs = (document: Document): boolean => {
      const named = workspace.pathNamedBy(document);
      if (named !== undefined) return realPathOf(named) === realPath;
      if (document.path === sibling) return true;
      if (document.role === 'catalog' || document.isJsonLines || !whyUnparsed(document)) return false;
      const text = document.source.buffer.text.replaceAll('\0', '');
      return SIGN_OF_SEARCHES.test(text) && text.includes(basename(path));
    };
    // Excluded searches still belong to a catalog that is excluded with them.
    const counts = (document: Document): boolean => !workspace.isExcluded(document.path) || workspace.isExcluded(path);
    const files = withOpenDocuments(workspace, [sibling, ...found.flat()])
      .filter(belongs)
      .filter(counts);
    const realPaths = files.map((file) => realPathOf(file.path));
    return files.filter((_file, index) => realPaths.indexOf(realPaths[index]!) === index);
  }

  /** The other catalogs under the same settings as this one. */
  async catalogsBeside({ workspace, path }: Document, settings: Document): Promise<Document[]> {
    const folder = dirname(settings.path);
    const found = await this.#find(`catalogs in ${folder}`, CATALOG_MARK, () => findFiles(folder));
    return withOpenDocuments(workspace, found).filter(
      (other) =>
        other.role === 'catalog' &&
        workspace.settingsDocumentFor(other.path) === settings &&
        realPathOf(other.path) !== realPathOf(path),
    );
  }

  /** Of the listed files, those whose text shows the sign. */
  #find(key: string, sign: RegExp, list: () => Promise<string[]>): Promise<string[]> {
    const showsSign = (path: string): boolean => {
      const stored = readStored(path);
      return 'text' in stored && shows(stored.text, sign);
    };
    if (!this.#found.has(key))
      this.#found.set(
        key,
        list().then((paths) => paths.filter(showsSign)),
      );
    return this.#found.get(key)!;
  }
}

/** Outside the workspace, only a `toolwright.json` shows how far a project reaches. */
function projectFoldersOf({ workspace, path }: Document): string[] {
  if (workspace.roots.some((root) => path.startsWith(root + sep))) return workspace.roots;
  const settings = workspace.settingsDocumentFor(path);
  return settings ? [dirname(settings.path)] : [];
}

function withOpenDocuments(workspace: Workspace, paths: readonly string[]): Document[] {
  return [...new Set([...workspace.openDocuments, ...paths.flatMap((path) => workspace.load(path) ?? [])])];
}
