import { basename } from 'node:path';
import { Catalog } from '../catalog/catalog.ts';
import type { Frame } from '../catalog/frame.ts';
import { MAX_DEPTH } from '../catalog/scanner.ts';
import { SourceFile } from '../catalog/source-file.ts';
import type { Decoded } from '../encoding.ts';
import { SEARCHES_SUFFIX, SETTINGS_FILE } from '../protocol.ts';
import { readSavedSearches, type SavedSearch } from '../search/saved.ts';
import { Searcher } from '../search/searcher.ts';
import type { Settings } from '../settings/settings.ts';
import { Checker } from './checker.ts';
import { TOO_LARGE, type Stored } from './disk.ts';
import type { Workspace } from './workspace.ts';

export const TOO_DEEP = `It is nested deeper than Toolwright's limit of ${MAX_DEPTH} levels.`;

/** `other` is any JSON that is none of our business. */
export type Role = 'catalog' | 'searches' | 'settings' | 'other';

/** A file, and all that is known about it. Everything here is worked out on first use and kept until an edit. */
export class Document {
  readonly workspace: Workspace;
  readonly path: string;
  readonly source: SourceFile;
  readonly searcher: Searcher;
  readonly checker: Checker;
  readonly isSettings: boolean;
  /** The file as it was last read or written. Absent for an editor's text, and for a file that does not exist yet. */
  stored: Stored | undefined;
  #catalog: { revision: number; settings: Settings; value: Catalog } | undefined;
  #searches: { frame: Frame; value: SavedSearch[] } | undefined;

  constructor(workspace: Workspace, path: string, content: string | Stored) {
    this.workspace = workspace;
    this.path = path;
    this.isSettings = basename(path) === SETTINGS_FILE;
    this.stored = typeof content === 'string' ? undefined : content;
    this.source = new SourceFile(typeof content === 'string' ? content : (this.decoded?.text ?? ''));
    this.searcher = new Searcher(this.source);
    this.checker = new Checker(this);
  }

  get role(): Role {
    if (this.isSettings) return 'settings';
    if (this.source.holdsCatalog) return 'catalog';
    return this.source.namesCatalog || this.path.endsWith(SEARCHES_SUFFIX) ? 'searches' : 'other';
  }

  get decoded(): Decoded | undefined {
    return this.stored && 'text' in this.stored ? this.stored : undefined;
  }

  /** Why the file has no text at all. */
  get unreadable(): string | undefined {
    return this.stored && 'refused' in this.stored ? this.stored.refused : undefined;
  }

  /** Some of its bytes are missing from its text. */
  get isDamaged(): boolean {
    return this.decoded?.isExact === false;
  }

  get isBlank(): boolean {
    return !this.unreadable && this.source.buffer.text.trim() === '';
  }

  get isJsonLines(): boolean {
    return this.path.endsWith('.jsonl');
  }

  get settings(): Settings {
    return this.workspace.settingsFor(this.path);
  }

  get catalog(): Catalog {
    const { source, settings } = this;
    if (this.#catalog?.revision !== source.revision || this.#catalog.settings !== settings) {
      this.#catalog = {
        revision: source.revision,
        settings,
        value: new Catalog(source, this.workspace.flags, settings),
      };
    }
    return this.#catalog.value;
  }

  get savedSearches(): SavedSearch[] {
    const { frame } = this.source;
    if (this.#searches?.frame !== frame) this.#searches = { frame, value: readSavedSearches(this.source) };
    return this.#searches.value;
  }

  /** Why the file is not analysed, if it is unreadable or past a limit. */
  get refusal(): string | undefined {
    if (this.unreadable) return this.unreadable;
    if (this.source.isTooLarge) return TOO_LARGE;
    const tooDeep =
      this.role !== 'other' && (this.source.frame.tooDeep || this.catalog.broken.some(({ slot }) => slot.tooDeep));
    return tooDeep ? TOO_DEEP : undefined;
  }

  /** A copy with other text, for trying edits out. */
  withText(text: string): Document {
    const copy = new Document(this.workspace, this.path, text);
    copy.stored = this.stored;
    return copy;
  }
}
