import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Target } from '../catalog/catalog.ts';
import type { Frame } from '../catalog/frame.ts';
import { asString, valueAt } from '../catalog/json.ts';
import { memoize } from '../catalog/memo.ts';
import { SETTINGS_FILE } from '../protocol.ts';
import { DEFAULT_SETTINGS, readSettings, type Settings } from '../settings/settings.ts';
import { readStored, stampOf } from './disk.ts';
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
    if (stamp === undefined) return undefined;
    const document = new Document(this, path, readStored(path));
    this.#fromDisk.set(path, { stamp, document });
    return document;
  }

  /** For a file that is to be written: one that does not exist yet is blank. */
  loadOrBlank(path: string): Document {
    return this.load(path) ?? new Document(this, path, '');
  }

  /** Whether an editor holds text that its file lacks, which is then the user's to save. */
  hasUnsavedText({ path }: Document): boolean {
    const open = this.#open.get(path);
    if (!open) return false;
    const stored = readStored(path);
    return 'refused' in stored || !stored.isExact || stored.text !== open.source.buffer.text;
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
    const path = this.pathNamedBy(document);
    const named = path === undefined ? undefined : this.load(path);
    return named?.role === 'catalog' ? named : undefined;
  }

  /** Where a file of saved searches says that its catalog is. */
  pathNamedBy({ role, source, path }: Document): string | undefined {
    const name = role === 'searches' ? asString(valueAt(source.frame.draft, ['catalog'])) : undefined;
    return name === undefined || !isAbsolute(path) ? undefined : resolve(dirname(path), name);
  }
}
