import { basename, join } from 'node:path';
import type { Target } from '../api/target.ts';
import type { Catalog } from '../model/catalog.ts';
import type { Entry } from '../model/entry.ts';
import { entriesOf, type ToolList } from '../model/tool-list.ts';
import { readSearchList, searchesPath, type SearchList } from '../search/saved/saved-search.ts';
import type { Searcher } from '../search/searcher.ts';
import type { Settings } from '../settings/settings.ts';
import { NOT_TEXT, type Decoded } from '../shared/encoding.ts';
import { isLockFile, MAX_FILE_BYTES, SEARCHES_SUFFIX, SETTINGS_FILE, TOO_LARGE } from '../shared/files.ts';
import { asObject, asString, type Json, type Path } from '../shared/json.ts';
import { memoizeLast } from '../shared/memo.ts';
import { firstIndexWhere } from '../shared/sorted.ts';
import type { Place, Span } from '../shared/span.ts';
import type { PackageSource } from '../sources/code/package-source.ts';
import { formatOf, isCode, isData, KNOWN_EXTENSION } from '../sources/formats.ts';
import { NO_SOURCE } from '../sources/no-source.ts';
import { MARK_LENGTH, type FileKind, type Source } from '../sources/source.ts';
import { TextBuffer } from '../text/buffer.ts';
import { applyTextChanges, type TextChange } from '../text/changes.ts';
import { FileCatalogs } from './file-catalogs.ts';
import type { Stored } from './file-system.ts';

/** `other` is any file that is none of our business. */
export type Role = 'catalog' | 'searches' | 'settings' | 'other';

/** What a document needs to know of its surroundings. */
export interface Project {
  readonly flags: Target;
  settingsFor: (path: string) => Settings;
  /** Goes up whenever a file may have changed. */
  epoch: number;
  /** The package that a file is checked as a part of, if that has been opened. */
  packageOf: (document: Document) => Document | undefined;
}

/** The files behind a document that stands for a package. */
export interface Gathering {
  readonly source: PackageSource;
  fileAt: (path: string) => Document | undefined;
  /** The package with other versions of some files, for trying edits out. */
  with: (documents: readonly Document[]) => Document;
}

const PACKAGE: FileKind = { name: 'code', extensions: [], languages: [], mark: /^/ };

const LARGE_FILE = 1_000_000;
const NO_LISTS: readonly ToolList[] = [];

/** A file or a package, and what it holds. Everything here is worked out on first use and kept until an edit. */
export class Document {
  readonly path: string;
  readonly format: FileKind;
  readonly buffer: TextBuffer;
  readonly gathering: Gathering | undefined;
  readonly isSettings: boolean;
  /** The file as it was last read or written. Absent for an editor's text, and for a file that does not exist yet. */
  stored: Stored | undefined;
  /** Goes up with every edit. */
  revision = 0;
  readonly #project: Project;
  readonly #ownSource: Source;
  readonly #homeAt = memoizeLast((_epoch: number): Document => this.#project.packageOf(this) ?? this);
  readonly #catalogs = new FileCatalogs();
  /** It mostly stays so, since a mark that is deleted is not noticed. */
  #isMarked: boolean;
  /** The last revision whose lists were read. */
  #readAt = -1;
  readonly #readSearchList = memoizeLast((root: Json | undefined, ...path: Path) => readSearchList(root, path));
  readonly #listsInFile = memoizeLast((source: PackageSource, _version: unknown): readonly ToolList[] =>
    source.involves(this.path)
      ? [{ path: [], layout: 'array', dialect: undefined, entries: source.entriesIn(this.path) }]
      : NO_LISTS,
  );
  readonly #inTextOrder = memoizeLast((lists: readonly ToolList[]) =>
    lists.length === 1 ? lists[0]!.entries : sortByStart(this.source, entriesOf(lists)),
  );

  constructor(project: Project, path: string, content: string | Stored, kind: FileKind | Gathering = formatOf(path)) {
    const format = 'source' in kind ? PACKAGE : kind;
    this.#project = project;
    this.path = path;
    this.format = format;
    this.isSettings = basename(path) === SETTINGS_FILE;
    this.stored = typeof content === 'string' ? undefined : content;
    this.buffer = new TextBuffer(typeof content === 'string' ? content : (this.decoded?.text ?? ''));
    this.gathering = 'source' in kind ? kind : undefined;
    this.#ownSource = this.gathering?.source ?? (isData(format) ? format.open(this.buffer, path) : NO_SOURCE);
    this.#isMarked = format.mark.test(this.buffer.text);
  }

  edit(changes: readonly TextChange[]): void {
    // A large file that has turned out to be none of ours is read again only after an edit near a mark.
    if (
      isData(this.format) &&
      this.buffer.length > LARGE_FILE &&
      this.#readAt === this.revision &&
      this.#isSurelyOther()
    )
      this.#isMarked = false;
    applyTextChanges(this.buffer, changes, (damage) => {
      const { start, end, growth } = damage;
      this.#isMarked ||= this.format.mark.test(
        this.buffer.slice(Math.max(0, start - MARK_LENGTH), end + growth + MARK_LENGTH),
      );
      this.#ownSource.repair(damage);
    });
    this.revision++;
    this.#project.epoch++;
  }

  /** What its tools are checked and searched as a part of: a package, or else the document itself. */
  get home(): Document {
    return this.gathering ? this : this.#homeAt(this.#project.epoch);
  }

  /** For code, that of its package, in which places may lie in other files. */
  get source(): Source {
    return isCode(this.format) ? this.home.#ownSource : this.#ownSource;
  }

  /** The file of a place or an edit that its source has given. */
  fileOf({ file }: Place): Document {
    return file === undefined ? this : (this.home.gathering?.fileAt(file) ?? this);
  }

  get isMarked(): boolean {
    return this.#isMarked;
  }

  /** A copy with other text, for trying edits out. */
  withText(text: string): Document {
    const copy = new Document(this.#project, this.path, text, this.format);
    copy.stored = this.stored;
    return copy;
  }

  get role(): Role {
    if (this.isSettings) return 'settings';
    if (this.lists.length > 0) return 'catalog';
    if (!isData(this.format)) return 'other';
    return this.path.endsWith(SEARCHES_SUFFIX) || this.#namesCatalog() ? 'searches' : 'other';
  }

  /** False for a file that shows no sign of tools or searches, for one that is too large, and for an import's lock. */
  get isWorthReading(): boolean {
    return this.#isMarked && this.buffer.length <= MAX_FILE_BYTES && !isLockFile(this.path);
  }

  /** Why the file is not analysed, if it is unreadable or past a limit. */
  get refusal(): string | undefined {
    if (this.unreadable) return this.unreadable;
    if (this.#isMarked && this.buffer.length > MAX_FILE_BYTES) return TOO_LARGE;
    return this.role === 'other' ? undefined : this.source.excess;
  }

  get decoded(): Decoded | undefined {
    return this.stored && 'text' in this.stored ? this.stored : undefined;
  }

  /** Why the file has no text at all. */
  get unreadable(): string | undefined {
    if (this.stored && 'refused' in this.stored) return this.stored.refused;
    // In data, the parser gives this cause.
    return isCode(this.format) && this.buffer.slice(0, 4).includes('\0') ? NOT_TEXT : undefined;
  }

  /** Some of its bytes are missing from its text. */
  get isDamaged(): boolean {
    return this.decoded?.isExact === false;
  }

  get isBlank(): boolean {
    return !this.unreadable && !this.gathering && this.buffer.text.trim() === '';
  }

  get isJsonLines(): boolean {
    return this.path.endsWith('.jsonl');
  }

  /** The path whose settings apply. A package's own folder may hold them. */
  get settingsPath(): string {
    return this.gathering ? join(this.path, 'package') : this.path;
  }

  get settings(): Settings {
    return this.#project.settingsFor(this.settingsPath);
  }

  /** For code that only lends a constant to tools elsewhere, one list that is empty. */
  get lists(): readonly ToolList[] {
    if (isCode(this.format)) {
      const source = this.home.gathering?.source;
      return source ? this.#listsInFile(source, source.lists) : NO_LISTS;
    }
    if (!this.isWorthReading || this.isSettings) return NO_LISTS;
    this.#readAt = this.revision;
    return this.source.lists;
  }

  /** Of all its lists, in the order of the text. */
  get entries(): readonly Entry[] {
    return this.#inTextOrder(this.lists);
  }

  /** One for each request in the file, and one for its other lists. */
  get catalogs(): readonly Catalog[] {
    return this.#current.all;
  }

  /** The one that searches and the budget are about. It is empty if the file has none. */
  get catalog(): Catalog {
    return this.#current.main;
  }

  get searcher(): Searcher {
    return this.searcherOf(this.catalog);
  }

  searcherOf(catalog: Catalog): Searcher {
    return this.#current.searcherOf(catalog);
  }

  catalogHolding(entry: Entry): Catalog {
    return this.#current.holding(entry);
  }

  get searchList(): SearchList {
    return this.#readSearchList(this.source.outer.value, ...searchesPath(this.lists));
  }

  /** The entries that a span touches. */
  entriesAt({ start, end }: Span): Entry[] {
    // In code, one definition may hold another.
    if (isCode(this.format))
      return this.entries.filter(
        (entry) => this.source.extentOf(entry).start <= end && start <= this.source.extentOf(entry).end,
      );
    return this.lists.flatMap(({ entries }) => {
      const extentAt = (index: number): Span => this.source.extentOf(entries[index]!);
      return entries.slice(
        firstIndexWhere(entries.length, (index) => extentAt(index).end >= start),
        firstIndexWhere(entries.length, (index) => extentAt(index).start > end),
      );
    });
  }

  /** How many entries end before an offset. */
  countEntriesBefore(offset: number): number {
    const { entries, source } = this;
    return firstIndexWhere(entries.length, (index) => source.extentOf(entries[index]!).end >= offset);
  }

  get #current(): FileCatalogs {
    const { home } = this;
    if (home !== this) return home.#current;
    const { lists } = this;
    return this.#catalogs.follow(
      lists,
      lists.length > 0 ? this.source.outer.value : null,
      this.#project.flags,
      this.settings,
      this.source.catalogs,
    );
  }

  #isSurelyOther(): boolean {
    const { source } = this;
    return this.role === 'other' && !source.excess && !source.outer.fault && source.problems.unreadTools().length === 0;
  }

  #namesCatalog(): boolean {
    const { catalog, searches } = (this.isWorthReading && asObject(this.source.outer.draft)) || {};
    return (
      searches !== undefined &&
      (KNOWN_EXTENSION.test(asString(catalog) ?? '') || /(^|\/)\.{1,2}$|\/$/.test(asString(catalog) ?? ''))
    );
  }
}

function sortByStart(source: Source, entries: readonly Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, start: source.extentOf(entry).start }))
    .sort((a, b) => a.start - b.start)
    .map(({ entry }) => entry);
}
