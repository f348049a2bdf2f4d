import { CATALOG_MARK, MARK_LENGTH, MAX_FILE_BYTES, type Position, type Range, type Span } from '../protocol.ts';
import { definesAgent } from './agents.ts';
import { EntryList, type Damage } from './entry-list.ts';
import type { Entry } from './entry.ts';
import { Frame } from './frame.ts';
import { asString, valueAt, type Path } from './json.ts';
import { isRequest, locateList, SAMPLED_ENTRIES, type Location } from './locator.ts';
import { NameIndex } from './name-index.ts';
import { TextBuffer } from './text-buffer.ts';
import { Tree } from './tree.ts';

/** As an editor sends it: no range means the whole text. */
export interface TextChange {
  range?: Range;
  text: string;
}

const NOWHERE: Location = { list: undefined, rootKeys: new Set(), reach: Infinity };
const FIRST_WINDOW = 16_384;
/** More changes than this, as from a formatter, are cheaper as one. */
const MAX_SEPARATE_CHANGES = 32;

/** A JSON text, split into its list of tools and the frame around that list. */
export class SourceFile {
  readonly buffer: TextBuffer;
  list: EntryList | undefined;
  /** Goes up with every edit. */
  revision = 0;
  readonly #names = new NameIndex();
  #marked: boolean;
  #location = NOWHERE;
  #frame: Frame | undefined;

  constructor(text: string) {
    this.buffer = new TextBuffer(text);
    this.#marked = CATALOG_MARK.test(text);
    this.#relocate();
    if (this.#location.list) this.list = new EntryList(this.buffer, this.#location.list);
  }

  get entries(): readonly Entry[] {
    return this.list?.entries ?? [];
  }

  get names(): NameIndex {
    return this.#names.sync(this.entries);
  }

  get isTooLarge(): boolean {
    return this.#marked && this.buffer.length > MAX_FILE_BYTES;
  }

  /** A request counts even when its `tools` is no list, or is missing beside MCP servers. */
  get holdsCatalog(): boolean {
    const { rootKeys } = this.#location;
    const usesTools = isRequest(rootKeys) && (rootKeys.has('tools') || rootKeys.has('mcp_servers'));
    if ((!this.list && !usesTools) || this.frame.isFirstOfMany) return false;
    return !definesAgent(
      this.frame.value,
      this.entries.slice(0, SAMPLED_ENTRIES).map(({ tool }) => tool),
    );
  }

  get namesCatalog(): boolean {
    const { rootKeys } = this.#location;
    if (this.list || !rootKeys.has('searches') || !rootKeys.has('catalog')) return false;
    return /\.json[cl]?$/.test(asString(valueAt(this.frame.draft, ['catalog'])) ?? '');
  }

  get isSingleTool(): boolean {
    return this.list?.place.layout === 'lines' && this.entries.length === 1;
  }

  get frame(): Frame {
    const { buffer, list } = this;
    if (!list) return (this.#frame ??= new Frame(buffer.text));
    if (list.place.layout === 'lines') return (this.#frame ??= new Frame('[]'));
    return (this.#frame ??= new Frame(buffer.slice(0, list.place.start) + buffer.slice(list.closerAt, buffer.length)));
  }

  /** From offsets in the frame's text to offsets in the file. */
  fromFrame({ start, end }: Span): Span {
    const { list } = this;
    const shift = list && start >= list.place.start ? list.closerAt - list.place.start : 0;
    return { start: start + shift, end: end + shift };
  }

  toFrame(offset: number): number {
    const { list } = this;
    return list && offset >= list.closerAt ? offset - (list.closerAt - list.place.start) : offset;
  }

  entryText(index: number): string {
    const { start, end } = this.list!.valueSpan(index);
    return this.buffer.slice(start, end);
  }

  entryTree(index: number): Tree {
    return Tree.ofValue(this.entryText(index));
  }

  entryPath(index: number): Path {
    return this.isSingleTool ? [] : [...this.list!.place.path, this.entries[index]!.slot.key ?? index];
  }

  edit(changes: readonly TextChange[]): void {
    const { buffer } = this;
    for (const { range, text } of changes.length > MAX_SEPARATE_CHANGES ? asOneChange(buffer, changes) : changes) {
      const span = range ? buffer.spanOf(range) : { start: 0, end: buffer.length };
      buffer.replace(span, text);
      this.#repair({ ...span, growth: text.length - (span.end - span.start) });
    }
    this.revision++;
  }

  #repair(damage: Damage): void {
    const around = (): string =>
      this.buffer.slice(Math.max(0, damage.start - MARK_LENGTH), damage.end + damage.growth + MARK_LENGTH);
    this.#marked ||= CATALOG_MARK.test(around());
    if (damage.start < this.#location.reach || this.isTooLarge) this.#relocate();

    const { list } = this;
    const place = this.#location.list;
    if (list && place?.layout === list.place.layout) {
      if (damage.start >= list.place.start && place.start === list.place.start) {
        list.place = place;
        if (!list.repair(damage)) this.#frame = undefined;
        return;
      }
      if (damage.end <= list.place.start && place.start === list.place.start + damage.growth) {
        list.moveTo(place);
        this.#frame = undefined;
        return;
      }
    }
    this.list = place && new EntryList(this.buffer, place);
    this.#frame = undefined;
  }

  #relocate(): void {
    this.#location = NOWHERE;
    if (!this.#marked || this.isTooLarge) return;
    for (let length = FIRST_WINDOW; ; length *= 8) {
      const window = this.buffer.slice(0, length);
      const location = locateList(window);
      if (location.reach > length && length < this.buffer.length) continue;
      // A mark that has been deleted is not noticed, so the answer must not depend on one out of reach.
      this.#location =
        !location.list || CATALOG_MARK.test(window.slice(0, location.reach))
          ? location
          : { ...location, list: undefined };
      return;
    }
  }
}

/** Editors send a batch from the end of the file to its start, so that each range holds for the text before any. */
function asOneChange(buffer: TextBuffer, changes: readonly TextChange[]): readonly TextChange[] {
  const isBefore = (a: Position, b: Position): boolean =>
    a.line < b.line || (a.line === b.line && a.character <= b.character);
  if (
    !changes.every(
      ({ range }, index) => range && (index === 0 || isBefore(range.end, changes[index - 1]!.range!.start)),
    )
  )
    return changes;
  const { text } = buffer;
  const parts: string[] = [];
  let start: number | undefined;
  for (const change of changes) {
    const span = buffer.spanOf(change.range!);
    parts.push(text.slice(span.end, start ?? span.end), change.text);
    start = span.start;
  }
  return [
    { range: { start: changes.at(-1)!.range!.start, end: changes[0]!.range!.end }, text: parts.reverse().join('') },
  ];
}
