import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Target } from '../catalog/catalog.ts';
import type { Frame } from '../catalog/frame.ts';
import { asString, valueAt } from '../catalog/json.ts';
import { memoize } from '../catalog/memo.ts';
import { SETTINGS_FILE } from '../protocol.ts';
import { DEFAULT_SETTINGS, readSettings, type Settings } from '../settings/settings.ts';
import { readText, stampOf } from './disk.ts';
import { Document } from './document.ts';

const settingsIn = memoize((frame: Frame): Settings => readSettings(frame.value));

/**
 * The way into the analysis, for the language server and the command line alike. Documents go by absolute path; any
 * other name stands for one that has no folder, and so no settings.
 */
export class Workspace {
  readonly flags: Target;
  /** Where to look for saved searches. */
  roots: string[] = [];
  readonly #open = new Map<string, Document>();
  readonly #fromDisk = new Map<string, { stamp: string; document: Document }>();

  constructor(flags: Target = {}) {
    this.flags = flags;
  }

  get openDocuments(): Document[] {
    return [...this.#open.values()];
  }

  open(path: string, text: string): Document {
    return this.adopt(new Document(this, path, text));
  }

  /** Makes a document the open one for its path. */
  adopt(document: Document): Document {
    this.#open.set(document.path, document);
    this.#fromDisk.delete(document.path);
    return document;
  }

  close(path: string): void {
    this.#open.delete(path);
    // What is still needed is read again on its next use.
    for (const [other, { document }] of this.#fromDisk) if (!document.isSettings) this.#fromDisk.delete(other);
  }

  opened(path: string): Document | undefined {
    return this.#open.get(path);
  }

  /** The open document, with its unsaved text, or else the file as it is now. */
  load(path: string): Document | undefined {
    const open = this.#open.get(path);
    if (open || !isAbsolute(path)) return open;
    const stamp = stampOf(path);
    const known = this.#fromDisk.get(path);
    if (known && known.stamp === stamp) return known.document;
    this.#fromDisk.delete(path);
    const text = stamp === undefined ? undefined : readText(path);
    if (stamp === undefined || text === undefined) return undefined;
    const document = new Document(this, path, text);
    this.#fromDisk.set(path, { stamp, document });
    return document;
  }

  /** The nearest `toolwright.json` upward. */
  settingsDocumentFor(path: string): Document | undefined {
    if (!isAbsolute(path)) return undefined;
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      const found = this.load(join(folder, SETTINGS_FILE));
      if (found || folder === dirname(folder)) return found;
    }
  }

  settingsFor(path: string): Settings {
    const document = this.settingsDocumentFor(path);
    return document ? settingsIn(document.source.frame) : DEFAULT_SETTINGS;
  }

  isExcluded(path: string): boolean {
    const document = this.settingsDocumentFor(path);
    if (!document || document.path === path) return false;
    return settingsIn(document.source.frame).excludes(relative(dirname(document.path), path).replaceAll(sep, '/'));
  }

  /** The document itself if it holds a catalog, or the one that its saved searches name. */
  catalogOf(document: Document): Document | undefined {
    if (document.role === 'catalog') return document;
    const name = document.role === 'searches' ? asString(valueAt(document.source.frame.draft, ['catalog'])) : undefined;
    const named =
      name === undefined || !isAbsolute(document.path) ? undefined : this.load(resolve(dirname(document.path), name));
    return named?.role === 'catalog' ? named : undefined;
  }
}
