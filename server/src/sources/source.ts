import type { CatalogEdit } from '../model/catalog-edit.ts';
import type { Entry } from '../model/entry.ts';
import type { CatalogParts } from '../model/grouping.ts';
import type { Problems, Spot, SyntaxFault } from '../model/problem.ts';
import type { ToolList } from '../model/tool-list.ts';
import type { Json, JsonObject, Path } from '../shared/json.ts';
import type { Refusal } from '../shared/refusal.ts';
import type { Place, Span } from '../shared/span.ts';
import type { TextBuffer } from '../text/buffer.ts';
import type { Damage } from '../text/changes.ts';
import type { TextEdit } from '../text/edits.ts';
import type { Language } from './code/language.ts';

/** A kind of file in which tools are written down. Each has a folder here, and a line in `formats.ts`. */
export interface FileKind {
  /** As messages name it. */
  name: string;
  /** Without their dots. */
  extensions: readonly string[];
  /** The ids that editors give such files. */
  languages: readonly string[];

  /** Text without this holds neither tools nor saved searches, and costs nothing more than the test. */
  mark: RegExp;
}

/** A programming language. Its files are read together, as a package. */
export interface CodeFormat extends FileKind {
  load: () => Promise<Language>;
}

/** A format for data, whose files are read one by one. */
export interface Format extends FileKind {
  /** The languages in which editors report syntax errors themselves. */
  checkedByEditors: readonly string[];
  open: (buffer: TextBuffer, path: string) => Source;
  /** The text of a new file. */
  write: (tools: readonly JsonObject[], path: string) => string;
}

/** No mark is longer, so an edit can only complete one that lies this near to it. */
export const MARK_LENGTH = 200;

/** Stands between a text and the values that all else works on. It reads on first use. */
export interface Source {
  /** An entry that an edit leaves alone keeps its identity. */
  readonly lists: readonly ToolList[];
  /** Which lists belong together, where their places in a file do not tell. */
  readonly catalogs?: readonly CatalogParts[];
  readonly outer: Outer;
  readonly problems: Problems;
  /** The limit that the text is past, as a sentence. */
  readonly excess: string | undefined;
  /** Whether one piece of text can be part of several entries, as what a YAML alias names is. */
  readonly sharesText: boolean;
  /** Follows a change that the buffer already has. */
  repair: (damage: Damage) => void;
  /** The smallest span that shows a spot or, if nothing is written there, the nearest place that is. */
  locate: (spot: Spot) => Place;
  /** All of an entry, with its key. */
  extentOf: (entry: Entry) => Place;
  /** From the root of the file. */
  pathOf: (entry: Entry) => Path;
  /** The sorted edits that make the changes and keep every other byte. */
  edit: (edits: readonly CatalogEdit[]) => TextEdit[] | Refusal;
  /** A source without this has no completion. */
  cursorAt?: (offset: number) => Cursor | undefined;
}

/** What stands around the tools: requests, saved searches, settings. The lists in it may be empty. */
export interface Outer {
  /** Absent while it is half typed. */
  readonly value: Json | undefined;
  /** As much of it as can be read. */
  readonly draft: Json | undefined;
  /** Why it has no value. */
  readonly fault: SyntaxFault | undefined;
  /** The parts of it that the source cannot tell. */
  readonly unknown: readonly Path[];
}

/** What stands at an offset, in half-typed text too. */
export interface Cursor {
  /** `list` is between entries. */
  area: 'entry' | 'list' | 'outer';
  /** The list that it is in, which may be too new to count as a catalog. */
  list?: Pick<ToolList, 'path' | 'layout'> | undefined;
  /** The entry that it is in or, between entries, one beside it. */
  entry?: Entry | undefined;
  /** The entry, or what stands around the tools, as far as it can be read. */
  root: Json | undefined;
  /** At a key, it ends with that key. */
  path: Path;
  atKey: boolean;
  /** The key or simple value there, with its quotes; empty where there is none. */
  token: Span;
  text: string;
  /** The first character after the token that is neither white space nor a comment. */
  following: string | undefined;
  /** In the list, the end of the entry before, if no comma follows it. */
  commaAt?: number | undefined;
}
