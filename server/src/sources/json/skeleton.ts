import { countUpTo } from '../../shared/sorted.ts';
import type { Span } from '../../shared/span.ts';
import type { TextBuffer } from '../../text/buffer.ts';
import type { Damage } from '../../text/changes.ts';
import { SAMPLED_ENTRIES } from '../data/recognition.ts';
import { Frame } from './frame.ts';
import { locateLists, type Location } from './locator.ts';
import { SlotList } from './slot-list.ts';
import { showTools } from './slot.ts';

const STRUCTURE = /["\\{}[\]/*\r\n]/;
const ENDS_STRING_VALUE = /^[^"\\\r\n]*"\s*[,\]}]/;

/** A JSON text, split into its lists of tools and the frame around them. An edit inside a list leaves the rest alone. */
export class Skeleton {
  readonly buffer: TextBuffer;
  readonly #filePath: string;
  #location: Location = { lists: [], isGuess: false };
  #isLocated = false;
  #frame: Frame | undefined;
  /** Where in the frame's text each list was taken out. */
  #holes: number[] = [];

  constructor(buffer: TextBuffer, filePath: string) {
    this.buffer = buffer;
    this.#filePath = filePath;
  }

  get lists(): readonly SlotList[] {
    this.#locate();
    return this.#location.lists;
  }

  get frame(): Frame {
    this.#locate();
    return this.#frame!;
  }

  repair(damage: Damage): void {
    const { lists, isGuess } = this.#location;
    const inFrame = this.#isLocated && !isGuess ? this.toFrame(damage.start) : undefined;
    const kept = lists.filter(({ place }) => damage.start >= place.start || damage.end <= place.start);
    const touched = kept
      .map((list) => ({ list, effect: list.repair(damage) }))
      .filter(({ effect }) => effect !== 'untouched');
    const [first, another] = touched;
    const keepsPlaces = first
      ? !another && first.effect === 'absorbed' && staysList(first.list, damage)
      : inFrame !== undefined && this.#rewordFrame(inFrame, damage);
    this.#isLocated &&= keepsPlaces && !isGuess && kept.length === lists.length;
    this.#location = { lists: kept, isGuess };
  }

  /** From an offset in the frame's text to one in the file. */
  fromFrame(offset: number): number {
    const index = countUpTo(this.#holes, offset) - 1;
    return index < 0 ? offset : this.lists[index]!.closerAt + offset - this.#holes[index]!;
  }

  spanFromFrame({ start, end }: Span): Span {
    return { start: this.fromFrame(start), end: end > start ? this.fromFrame(end - 1) + 1 : this.fromFrame(end) };
  }

  /** For an offset that is in no list. */
  toFrame(offset: number): number {
    const index = this.lists.findLastIndex(({ closerAt }) => closerAt <= offset);
    return index < 0 ? offset : this.#holes[index]! + offset - this.lists[index]!.closerAt;
  }

  /** Typing within a string value moves the lists and changes nothing else about them. Returns whether it was that. */
  #rewordFrame(at: number, { start, end, growth }: Damage): boolean {
    const { text, value } = this.#frame!;
    const typed = this.buffer.slice(start, end + growth);
    const rest = text.slice(at + end - start);
    const isWording = !STRUCTURE.test(text.slice(at, at + end - start) + typed) && ENDS_STRING_VALUE.test(rest);
    if (value === undefined || !isWording) return false;
    this.#frame = new Frame(text.slice(0, at) + typed + rest);
    this.#holes = this.#holes.map((hole) => (hole > at ? hole + growth : hole));
    return this.#frame.value !== undefined;
  }

  #locate(): void {
    if (this.#isLocated) return;
    const { text } = this.buffer;
    const known = new Map(this.#location.lists.map((list) => [list.place.start, list]));
    this.#location = locateLists(text, this.#filePath, (place) => {
      const list = known.get(place.start);
      return list?.place.layout === place.layout ? Object.assign(list, { place }) : new SlotList(this.buffer, place);
    });
    this.#isLocated = true;

    const { lists } = this.#location;
    let around = '';
    this.#holes = lists.map(
      ({ place }, index) => (around += text.slice(lists[index - 1]?.closerAt, place.start)).length,
    );
    around = lists[0]?.place.layout === 'lines' ? '[]' : around + text.slice(lists.at(-1)?.closerAt);
    if (around !== this.#frame?.text) this.#frame = new Frame(around);
  }
}

/** Whether the list would still be found. A map or a run of lines is known by the keys of its first members. */
function staysList(list: SlotList, { start }: Damage): boolean {
  const { layout, path } = list.place;
  return layout === 'array' ? showTools(list.slots, path) : list.indexAt(start) >= SAMPLED_ENTRIES;
}
