import type { Span } from '../protocol.ts';
import { toEntry, type Entry } from './entry.ts';
import type { ListPlace } from './locator.ts';
import { readSlot, type ListEnd } from './slot.ts';
import { countUpTo, type TextBuffer } from './text-buffer.ts';

/** The span of the old text that was replaced, and by how much the text grew. */
export interface Damage extends Span {
  growth: number;
}

const FIRST_WINDOW = 4096;

/** The entries of a catalog and their places, kept up to date by reading only what an edit can have changed. */
export class EntryList {
  place: ListPlace;
  entries: readonly Entry[] = [];
  end: ListEnd = { distance: 0, reach: 0, trailingComma: undefined };
  /** Where each slot starts, and last where the final one ends. */
  #offsets = new Int32Array(1);
  readonly #buffer: TextBuffer;

  constructor(buffer: TextBuffer, place: ListPlace) {
    this.#buffer = buffer;
    this.place = place;
    this.#offsets[0] = place.start;
    this.#reread(0, { start: place.start, end: buffer.length, growth: 0 });
  }

  slotStart(index: number): number {
    return this.#offsets[index]!;
  }

  /** The offset of the closing bracket, or of the end of the text. */
  get closerAt(): number {
    return this.#offsets.at(-1)! + this.end.distance;
  }

  valueSpan(index: number): Span {
    return { start: this.slotStart(index) + this.entries[index]!.slot.valueAt, end: this.slotStart(index + 1) };
  }

  memberSpan(index: number): Span {
    return { start: this.slotStart(index) + this.entries[index]!.slot.memberAt, end: this.slotStart(index + 1) };
  }

  /** The slot that holds an offset, or the nearest one. */
  indexAt(offset: number): number {
    return Math.max(0, countUpTo(this.#offsets, offset - 1) - 1);
  }

  /** The indexes of the entries that a span touches. */
  indexesIn({ start, end }: Span): number[] {
    const indexes: number[] = [];
    for (let index = this.indexAt(start); index < this.entries.length && this.memberSpan(index).start <= end; index++) {
      if (this.slotStart(index + 1) >= start) indexes.push(index);
    }
    return indexes;
  }

  /** After an edit before the list. */
  moveTo(place: ListPlace): void {
    this.place = place;
    this.#measure(0);
  }

  /** After an edit at or past the start of the list. Returns whether the text around the list is as it was. */
  repair(damage: Damage): boolean {
    const { entries } = this;
    const offsets = this.#offsets;
    let first = 0;
    while (first < entries.length && offsets[first]! + entries[first]!.slot.reach <= damage.start) first++;
    if (first === entries.length && offsets[first]! + this.end.reach <= damage.start) return false;
    const oldCloser = this.closerAt;
    this.#reread(first, damage);
    return damage.end <= oldCloser && this.closerAt === oldCloser + damage.growth;
  }

  /** Reads from slot `first` until a slot ends, past the damage, where an old one began. */
  #reread(first: number, damage: Damage): void {
    const base = this.#offsets[first]!;
    const damageEnd = damage.end + damage.growth;
    const fresh: Entry[] = [];
    let kept = this.entries.length;
    let window = this.#buffer.slice(base, damageEnd + FIRST_WINDOW);
    for (let at = 0; ;) {
      const slot = readSlot(window, at, this.place.layout);
      if (at + slot.reach > window.length && base + window.length < this.#buffer.length) {
        window = this.#buffer.slice(base, base + 4 * window.length);
        continue;
      }
      if ('distance' in slot) {
        this.end = slot;
        break;
      }
      fresh.push(toEntry(slot));
      at += slot.length;
      if (base + at < damageEnd) continue;
      const oldOffset = base + at - damage.growth;
      const next = countUpTo(this.#offsets, oldOffset) - 1;
      if (this.#offsets[next] === oldOffset && next < this.entries.length) {
        kept = next;
        break;
      }
    }
    this.entries = this.entries.slice(0, first).concat(fresh, this.entries.slice(kept));
    this.#measure(first);
  }

  #measure(first: number): void {
    const { entries } = this;
    const offsets = new Int32Array(entries.length + 1);
    offsets.set(this.#offsets.subarray(0, first + 1));
    offsets[0] = this.place.start;
    for (let index = first; index < entries.length; index++)
      offsets[index + 1] = offsets[index]! + entries[index]!.slot.length;
    this.#offsets = offsets;
  }
}
