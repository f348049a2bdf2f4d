import { isDeepStrictEqual } from 'node:util';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import { toToolPath } from '../../model/dialect.ts';
import { isUnknown, type Entry } from '../../model/entry.ts';
import type { Instability, Instructions, Spot } from '../../model/problem.ts';
import { entriesOf, type ToolList } from '../../model/tool-list.ts';
import { asString, valueAt, type Path } from '../../shared/json.ts';
import { memoize, memoizeLast } from '../../shared/memo.ts';
import { unlessObstructed, type Refusal } from '../../shared/refusal.ts';
import { firstIndexWhere } from '../../shared/sorted.ts';
import type { Place } from '../../shared/span.ts';
import type { TextEdit } from '../../text/edits.ts';
import type { ProgramMember } from '../code/contents.ts';
import type { PackageSource } from '../code/package-source.ts';
import { readAlike, toEditOfDefinition } from './edits.ts';
import type { Listing } from './listing.ts';
import { TextPlaces, type Found, type TextFile } from './text-places.ts';

/** The code of a program, as it is now. */
export interface ProgramCode {
  /** What the readers of TypeScript and Python make of it. */
  reader: PackageSource;
  files: readonly TextFile[];
}

/** The tools that a program has listed, placed in its code as well as that can be done. */
export class ProgramSource implements ProgramMember {
  readonly path: string;
  readonly lists: readonly ToolList[];
  readonly source = this;
  readonly #listing: Listing;
  readonly #index: number;
  readonly #setting: Place;
  readonly #reader: PackageSource;
  readonly #texts: TextPlaces;
  readonly #inText = memoize((entry: Entry) =>
    this.#texts.ofTool(this.#listing.ownNames.get(entry), entry.description),
  );
  readonly #definitions = memoizeLast(() => Map.groupBy(entriesOf(this.#reader.lists), ({ name }) => name));
  readonly #namesakes = memoizeLast(() => Map.groupBy(this.#listing.entries, ({ name }) => name));
  readonly #positions = memoizeLast(() => new Map(this.#listing.entries.map((entry, position) => [entry, position])));
  readonly #byFile = memoizeLast(() =>
    Map.groupBy(
      this.#listing.entries.toSorted((a, b) => this.extentOf(a).start - this.extentOf(b).start),
      (entry) => this.extentOf(entry).file,
    ),
  );

  /** `setting` is where the program stands in the settings, at `index` of their sources. */
  constructor(listing: Listing, setting: Place & { file: string }, index: number, { reader, files }: ProgramCode) {
    this.path = setting.file;
    this.lists = [{ path: ['sources', index, 'tools'], layout: 'array', dialect: undefined, entries: listing.entries }];
    this.#listing = listing;
    this.#index = index;
    this.#setting = { ...setting, isNearby: true };
    this.#reader = reader;
    this.#texts = new TextPlaces(files);
  }

  get instabilities(): Instability[] {
    return this.#listing.instabilities.map((each) => (each.entry ? each : { ...each, span: this.#setting }));
  }

  get instructions(): Instructions[] {
    const { instructions: text } = this.#listing;
    if (text === undefined) return [];
    const found = this.#texts.ofText(text);
    return [{ text, path: [], span: found ? toPlace(found) : this.#setting }];
  }

  entriesIn(path: string): readonly Entry[] {
    return this.#byFile().get(path) ?? [];
  }

  involves(path: string): boolean {
    return this.entriesIn(path).length > 0 || this.#reader.involves(path);
  }

  locate(spot: Spot): Place {
    const entry = spot.entry!;
    const definition = this.#definitionOf(entry);
    // The readers keep a flag that nothing reads apart from the tool.
    const flags = spot.asWritten ? this.#reader.problems.strayFlags!() : [];
    const flag = flags.find((each) => each.entry === definition && isDeepStrictEqual(each.path, spot.path));
    if (flag?.span) return flag.span;
    const path = spot.asWritten && entry.dialect ? toToolPath(spot.path, entry.dialect) : spot.path;
    const isRead = definition && !isUnknown(definition, path) && valueAt(definition.tool, path) !== undefined;
    if (isRead) return this.#reader.locate({ entry: definition, path, anchor: spot.anchor });
    const exact = this.#inTextAt(entry, path);
    const nearby = definition ? this.#reader.locate({ entry: definition, path }) : this.extentOf(entry);
    return exact ? toPlace(exact) : { ...nearby, isNearby: true };
  }

  extentOf(entry: Entry): Place {
    const definition = this.#definitionOf(entry);
    if (definition) return this.#reader.extentOf(definition);
    const { name, description } = this.#inText(entry);
    return name || description ? toPlace((name ?? description)!) : this.#setting;
  }

  pathOf(entry: Entry): Path {
    return ['sources', this.#index, 'tools', this.#positions().get(entry)!];
  }

  edit(edits: readonly CatalogEdit[]): TextEdit[] | Refusal {
    const inCode = unlessObstructed(() =>
      edits.map((edit) => toEditOfDefinition(edit, (entry) => this.#definitionOf(entry), this.#listing.prefix)),
    );
    return 'refused' in inCode ? inCode : this.#reader.edit(inCode);
  }

  /** Of several with its name, the one with its description. Those that share that too are paired off in order. */
  #definitionOf(entry: Entry): Entry | undefined {
    const name = this.#listing.ownNames.get(entry);
    const all = (name !== undefined && this.#definitions().get(name)) || [];
    if (all.length <= 1) return all[0];
    const isAlike = ({ description }: Entry): boolean => readAlike(description, entry.description);
    const alike = all.filter(isAlike);
    const listed = this.#namesakes().get(entry.name)!.filter(isAlike);
    return alike[listed.length === alike.length ? listed.indexOf(entry) : 0];
  }

  #inTextAt(entry: Entry, path: Path): Found | undefined {
    const { name, description } = this.#inText(entry);
    const [key, keyword, argument] = path;
    if (key !== 'input_schema') return key === 'name' ? name : key === 'description' ? description : undefined;
    if (keyword !== 'properties' || typeof argument !== 'string') return undefined;
    const text = asString(valueAt(entry.tool, [key, keyword, argument, 'description']));
    const asKey = name && this.#texts.ofKey(argument, name, this.#startOfToolAfter(name));
    const byText = text === undefined ? undefined : this.#texts.ofText(text, asKey ?? name ?? description);
    return (path.at(-1) === 'description' && byText) || asKey || byText;
  }

  #startOfToolAfter({ file, start }: Found): number {
    const entries = this.entriesIn(file);
    const next = entries[firstIndexWhere(entries.length, (index) => this.extentOf(entries[index]!).start > start)];
    return next ? this.extentOf(next).start : Infinity;
  }
}

/** A search for text cannot be sure that two tools share what it finds. */
function toPlace({ file, start, end }: Found): Place {
  return { file, start, end, isNearby: true };
}
