import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Target } from '../api/target.ts';
import { DEFAULT_SETTINGS, readSettings, type Settings } from '../settings/settings.ts';
import { isOwnFile, SETTINGS_FILE } from '../shared/files.ts';
import { asString, valueAt } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import { isCode } from '../sources/formats.ts';
import type { Outer } from '../sources/source.ts';
import { Document, type Project } from './document.ts';
import type { FileSystem, Listing } from './file-system.ts';
import { Packages } from './packages.ts';
import { ProgramOutputs } from './program-outputs.ts';
import { shows } from './signs.ts';

const FILES_BETWEEN_PAUSES = 200;

const settingsIn = memoize((outer: Outer): Settings => readSettings(outer.value));

/**
 * The documents of a project, open or on disk. They go by absolute path; any other name stands for one that has no
 * folder, and so no settings. It looks at each file once, until it is told to look again.
 */
export class Workspace implements Project {
  readonly files: FileSystem;
  readonly flags: Target;
  /** Where to look for saved searches. */
  roots: string[] = [];
  /** For the files that no `toolwright.json` governs. */
  defaultSettings = DEFAULT_SETTINGS;
  epoch = 0;
  readonly packages = new Packages(this);
  readonly outputs = new ProgramOutputs();
  /** By a folder that has been named as a catalog and has no code of its own, the only catalog below it. */
  readonly standIns = new Map<string, string>();
  readonly #open = new Map<string, Document>();
  readonly #fromDisk = new Map<string, { stamp: string; document: Document }>();
  /** The stamps of the files in which a sign was looked for in vain. */
  readonly #withoutSign = memoize((_sign: RegExp) => new Map<string, string>());
  readonly #stamps = new Map<string, string | undefined>();
  readonly #settingsByFolder = new Map<string, Document | undefined>();
  readonly #listings = new Map<string, Promise<string[]>>();

  constructor(files: FileSystem, flags: Target = {}) {
    this.files = files;
    this.flags = flags;
  }

  /** Files may have changed on disk. */
  recheck(): void {
    this.epoch++;
    this.#stamps.clear();
    this.#settingsByFolder.clear();
  }

  /** Files may also have come or gone. */
  relist(): void {
    this.recheck();
    this.#listings.clear();
    this.packages.outdate();
  }

  list(folder: string, listing: Listing): Promise<string[]> {
    const key = JSON.stringify([folder, listing]);
    if (!this.#listings.has(key)) this.#listings.set(key, this.files.list(folder, listing));
    return this.#listings.get(key)!;
  }

  get openDocuments(): Document[] {
    return [...this.#open.values()];
  }

  /** Makes a document the open one for its path. */
  open(document: Document): Document {
    this.#open.set(document.path, document);
    this.#fromDisk.delete(document.path);
    this.epoch++;
    if (document.isSettings) this.#settingsByFolder.clear();
    return document;
  }

  close(path: string): void {
    this.#open.delete(path);
    this.recheck();
    // Data that is still needed is read again on its next use. Code is kept, since its package would be evaluated anew.
    for (const [other, { document }] of this.#fromDisk)
      if (!isOwnFile(document.path) && !isCode(document.format)) this.#fromDisk.delete(other);
  }

  opened(path: string): Document | undefined {
    return this.#open.get(path);
  }

  /** Whether a file in this folder is open, or has been read. */
  hasReadIn(folder: string): boolean {
    return [...this.#open.keys(), ...this.#fromDisk.keys()].some((path) => path.startsWith(folder + sep));
  }

  /** The open document, with its unsaved text, or else the file. With a `sign`, not one that surely lacks it. */
  load(path: string, sign?: RegExp): Document | undefined {
    const open = this.#open.get(path);
    if (open || !isAbsolute(path)) return open;
    const stamp = this.#stampOf(path);
    const known = this.#fromDisk.get(path);
    if (known && known.stamp === stamp) return known.document;
    this.#fromDisk.delete(path);
    if (stamp === undefined || (sign && this.#withoutSign(sign).get(path) === stamp)) return undefined;

    const skimmed = sign && this.files.skim(path);
    if (sign && skimmed !== undefined && !shows(skimmed, sign)) return void this.#withoutSign(sign).set(path, stamp);
    const document = new Document(this, path, this.files.read(path));
    this.#fromDisk.set(path, { stamp, document });
    return document;
  }

  /** The files that may show a sign. It pauses now and then, so that a language server stays responsive. */
  async *loadEach(paths: readonly string[], signFor: (path: string) => RegExp): AsyncGenerator<Document> {
    for (const [index, path] of paths.entries()) {
      if (index % FILES_BETWEEN_PAUSES === FILES_BETWEEN_PAUSES - 1) await setImmediate();
      const document = this.load(path, isOwnFile(path) ? undefined : signFor(path));
      if (document) yield document;
    }
  }

  exists(path: string): boolean {
    return this.#open.has(path) || this.#stampOf(path) !== undefined;
  }

  packageFolderOf(path: string): string {
    return this.packages.folderOf(path);
  }

  packageOf(document: Document): Document | undefined {
    const around = this.packages.around(document);
    return around?.isHomeOf(document) ? around.document : undefined;
  }

  /** Frees a file that was read and is of no use, which `load` then passes over for this sign until it changes. */
  passOver(path: string, sign: RegExp): void {
    const known = this.#fromDisk.get(path);
    if (known) this.#withoutSign(sign).set(path, known.stamp);
    this.#fromDisk.delete(path);
  }

  /** For a file that is to be written: one that does not exist yet is blank. */
  loadOrBlank(path: string): Document {
    return this.load(path) ?? new Document(this, path, '');
  }

  /** Whether an editor holds text that its file lacks, which is then the user's to save. */
  hasUnsavedText({ path }: Document): boolean {
    const open = this.#open.get(path);
    if (!open) return false;
    const stored = this.files.read(path);
    return 'refused' in stored || !stored.isExact || stored.text !== open.buffer.text;
  }

  /** The nearest `toolwright.json` upward. */
  settingsDocumentFor(path: string): Document | undefined {
    const folder = dirname(path);
    if (!isAbsolute(path) || folder === path) return undefined;
    if (!this.#settingsByFolder.has(folder))
      this.#settingsByFolder.set(folder, this.load(join(folder, SETTINGS_FILE)) ?? this.settingsDocumentFor(folder));
    return this.#settingsByFolder.get(folder);
  }

  settingsFor(path: string): Settings {
    const document = this.settingsDocumentFor(path);
    return document ? settingsIn(document.source.outer) : this.defaultSettings;
  }

  isExcluded(path: string): boolean {
    const document = this.settingsDocumentFor(path);
    if (!document || document.path === path) return false;
    return this.settingsFor(path).excludes(relative(dirname(document.path), path).replaceAll(sep, '/'));
  }

  /** The document itself or its package if it holds tools, the package of its `sources`, or the catalog that its saved searches name. */
  catalogOf(document: Document): Document | undefined {
    if (document.role === 'catalog' || (document.isSettings && document.home.role === 'catalog')) return document.home;
    const path = pathNamedBy(document);
    return path === undefined ? undefined : this.catalogAt(path);
  }

  /** What a file or a folder stands for. A package must have been opened. */
  catalogAt(named: string): Document | undefined {
    const path = this.standIns.get(named) ?? named;
    const document = this.packages.at(path)?.document ?? this.load(path);
    return document?.role === 'catalog' ? document.home : undefined;
  }

  #stampOf(path: string): string | undefined {
    if (!this.#stamps.has(path)) this.#stamps.set(path, this.files.stampOf(path));
    return this.#stamps.get(path);
  }
}

/** Where a file of saved searches says that its catalog is. */
export function pathNamedBy({ role, source, path }: Document): string | undefined {
  const name = role === 'searches' ? asString(valueAt(source.outer.draft, ['catalog'])) : undefined;
  return name === undefined || !isAbsolute(path) ? undefined : resolve(dirname(path), name);
}
