import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Target } from '../api/target.ts';
import { DEFAULT_SETTINGS, readSettings, type Settings } from '../settings/settings.ts';
import { isOwnFile, SETTINGS_FILE } from '../shared/files.ts';
import { asString, valueAt } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import type { Outer } from '../sources/source.ts';
import { Document, type Project } from './document.ts';
import type { FileSystem, Listing } from './file-system.ts';
import { shows } from './signs.ts';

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
  readonly #open = new Map<string, Document>();
  readonly #fromDisk = new Map<string, { stamp: string; document: Document }>();
  /** The stamps of the files in which a sign was looked for in vain. */
  readonly #withoutSign = memoize((_sign: RegExp) => new Map<string, string>());
  readonly #stamps = new Map<string, string | undefined>();
  readonly #settingsByFile = new Map<string, Document | undefined>();
  readonly #listings = new Map<string, Promise<string[]>>();

  constructor(files: FileSystem, flags: Target = {}) {
    this.files = files;
    this.flags = flags;
  }

  /** Files may have changed on disk. */
  recheck(): void {
    this.#stamps.clear();
    this.#settingsByFile.clear();
  }

  /** Files may also have come or gone. */
  relist(): void {
    this.recheck();
    this.#listings.clear();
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
    if (document.isSettings) this.#settingsByFile.clear();
    return document;
  }

  close(path: string): void {
    this.#open.delete(path);
    this.recheck();
    // What is still needed is read again on its next use.
    for (const [other, { document }] of this.#fromDisk) if (!isOwnFile(document.path)) this.#fromDisk.delete(other);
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
    if (!this.#stamps.has(path)) this.#stamps.set(path, this.files.stampOf(path));
    const stamp = this.#stamps.get(path);
    const known = this.#fromDisk.get(path);
    if (known && known.stamp === stamp) return known.document;
    this.#fromDisk.delete(path);
    if (stamp === undefined || (sign && this.#withoutSign(sign).get(path) === stamp)) return undefined;

    const stored = this.files.read(path);
    if (sign && 'text' in stored && !shows(stored.text, sign)) return void this.#withoutSign(sign).set(path, stamp);
    const document = new Document(this, path, stored);
    this.#fromDisk.set(path, { stamp, document });
    return document;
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
    if (!this.#settingsByFile.has(path)) {
      const folder = dirname(path);
      const isTop = !isAbsolute(path) || folder === path;
      this.#settingsByFile.set(
        path,
        isTop ? undefined : (this.load(join(folder, SETTINGS_FILE)) ?? this.settingsDocumentFor(folder)),
      );
    }
    return this.#settingsByFile.get(path);
  }

  settingsFor(path: string): Settings {
    const document = this.settingsDocumentFor(path);
    return document ? settingsIn(document.source.outer) : DEFAULT_SETTINGS;
  }

  isExcluded(path: string): boolean {
    const document = this.settingsDocumentFor(path);
    if (!document || document.path === path) return false;
    return this.settingsFor(path).excludes(relative(dirname(document.path), path).replaceAll(sep, '/'));
  }

  /** The document itself if it holds a catalog, or the one that its saved searches name. */
  catalogOf(document: Document): Document | undefined {
    if (document.role === 'catalog') return document;
    const path = pathNamedBy(document);
    const named = path === undefined ? undefined : this.load(path);
    return named?.role === 'catalog' ? named : undefined;
  }
}

/** Where a file of saved searches says that its catalog is. */
export function pathNamedBy({ role, source, path }: Document): string | undefined {
  const name = role === 'searches' ? asString(valueAt(source.outer.draft, ['catalog'])) : undefined;
  return name === undefined || !isAbsolute(path) ? undefined : resolve(dirname(path), name);
}
