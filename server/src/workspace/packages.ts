import { dirname, isAbsolute, join } from 'node:path';
import { SETTINGS_FILE } from '../shared/files.ts';
import { isCode } from '../sources/formats.ts';
import { loadLanguagesFor } from './code-files.ts';
import { isBelow } from './code-paths.ts';
import type { Document } from './document.ts';
import { Package } from './package.ts';
import type { Surroundings } from './surroundings.ts';

/** The last is the top of a repository, beyond which nothing is looked for. */
const MARKERS = [SETTINGS_FILE, 'package.json', 'pyproject.toml', '.git'];

interface PackagesHost extends Surroundings {
  readonly roots: readonly string[];
  exists: (path: string) => boolean;
  settingsDocumentFor: (path: string) => Document | undefined;
}

/** Which package each file belongs to. A package is known only once it has been opened, which takes a scan. */
export class Packages {
  /** Folders that were named as catalogs. Each bounds a package where no file marks one. */
  readonly named = new Set<string>();
  readonly #workspace: PackagesHost;
  readonly #byFolder = new Map<string, Package>();
  readonly #scans = new Map<string, Promise<void>>();
  readonly #markedAbove = new Map<string, string | undefined>();

  constructor(workspace: PackagesHost) {
    this.#workspace = workspace;
  }

  /** Files may have changed, so that others show a sign of tools. */
  outdate(): void {
    this.#scans.clear();
    this.#markedAbove.clear();
  }

  /** A file without a folder is a package by itself. */
  folderOf(path: string): string {
    if (!isAbsolute(path)) return path;
    const bounds = [...this.#workspace.roots, ...this.named].filter((folder) => isBelow(folder, path));
    const innermost = bounds.sort((a, b) => b.length - a.length)[0];
    return this.#folderWithSources(path) ?? this.#nearestMarked(dirname(path)) ?? innermost ?? dirname(path);
  }

  get all(): Package[] {
    return [...this.#byFolder.values()];
  }

  at(folder: string): Package | undefined {
    return this.#byFolder.get(folder);
  }

  /** The opened package that a file may be a part of. */
  around(document: Document): Package | undefined {
    const folder = this.#folderFor(document);
    return folder === undefined ? undefined : this.at(folder);
  }

  async open(folder: string): Promise<Package> {
    const opened = this.#byFolder.get(folder) ?? new Package(this.#workspace, folder);
    this.#byFolder.set(folder, opened);
    if (!this.#scans.has(folder))
      this.#scans.set(
        folder,
        opened.scan().then(() => {
          this.#workspace.epoch++;
        }),
      );
    await this.#scans.get(folder);
    return opened;
  }

  /** A file with no sign of tools opens no package, though it may hold constants for one that is open. */
  async openAround(document: Document): Promise<void> {
    const folder = this.#folderFor(document);
    const mayMatter = document.isMarked || document.isSettings || document.unreadable !== undefined;
    if (folder === undefined || !(mayMatter || this.#byFolder.has(folder))) return;
    await loadLanguagesFor(document.isMarked ? [document] : []);
    await this.open(folder);
  }

  #folderFor({ path, format }: Document): string | undefined {
    return isCode(format) ? this.folderOf(path) : this.#folderWithSources(path);
  }

  #folderWithSources(path: string): string | undefined {
    const settings = this.#workspace.settingsDocumentFor(path);
    return settings?.settings.sources && dirname(settings.path);
  }

  #nearestMarked(folder: string): string | undefined {
    if (!this.#markedAbove.has(folder)) {
      const isMarked = MARKERS.some((name) => this.#workspace.exists(join(folder, name)));
      this.#markedAbove.set(
        folder,
        isMarked ? folder : dirname(folder) === folder ? undefined : this.#nearestMarked(dirname(folder)),
      );
    }
    return this.#markedAbove.get(folder);
  }
}
