import type { Path } from '../../shared/json.ts';
import { countUpTo } from '../../shared/sorted.ts';
import type { Span } from '../../shared/span.ts';
import type { TextBuffer } from '../../text/buffer.ts';
import type { Damage } from '../../text/changes.ts';
import { readSlot, type ListEnd, type Slot, type SlotLayout } from './slot.ts';

export interface ListPlace {
  layout: SlotLayout;
  path: Path;
  /** Just after the opening bracket. */
  start: number;
}

const FIRST_WINDOW = 4096;

/** The members of a list and their places, kept up to date by reading only what an edit can have changed. */
export class SlotList {
  place: ListPlace;
  slots: readonly Slot[] = [];
  end: ListEnd = { distance: 0, reach: 0, trailingComma: undefined };
  /** From the start of the list: where each slot starts, and last where the final one ends. */
  #offsets = new Int32Array(1);
  /** From the start of the list: reading it looked no further than this. */
  #reach = 0;
  #tooDeepCount = 0;
  readonly #buffer: TextBuffer;

  constructor(buffer: TextBuffer, place: ListPlace) {
    this.#buffer = buffer;
    this.place = place;

    this.#reread(0, { start: place.start, end: buffer.length, growth: 0 });
  }

  get isTooDeep(): boolean {
    return this.#tooDeepCount > 0;
  }

  slotStart(index: number): number {
    return this.place.start + this.#offsets[index]!;
  }

  /** The offset of the closing bracket, or of the end of the text. */
  get closerAt(): number {
    return this.slotStart(this.slots.length) + this.end.distance;
  }

  valueSpan(index: number): Span {
    return { start: this.slotStart(index) + this.slots[index]!.valueAt, end: this.slotStart(index + 1) };
  }

  memberSpan(index: number): Span {
    return { start: this.slotStart(index) + this.slots[index]!.memberAt, end: this.slotStart(index + 1) };
  }

  /** The slot that holds an offset, or the nearest one. */
  indexAt(offset: number): number {
    return Math.max(0, countUpTo(this.#offsets, offset - this.place.start - 1) - 1);
  }

  /** The slot whose member an offset touches. */
  memberAt(offset: number): number | undefined {
    const index = this.indexAt(offset);
    return index < this.slots.length && this.memberSpan(index).start <= offset ? index : undefined;
  }

  /** Follows an edit that leaves its start in place. One that it `absorbed` has changed nothing around the list. */
  repair(damage: Damage): 'untouched' | 'absorbed' | 'overrun' {
    const { place, slots } = this;
    const at = damage.start - place.start;
    if (at < 0) this.place = { ...place, start: place.start + damage.growth };
    if (at < 0 || at >= this.#reach) return 'untouched';
    let first = 0;
    while (first < slots.length && this.#offsets[first]! + slots[first]!.reach <= at) first++;
    if (first === slots.length && this.#offsets[first]! + this.end.reach <= at) return 'untouched';
    const oldCloser = this.closerAt;
    this.#reread(first, damage);
    return damage.end <= oldCloser && this.closerAt === oldCloser + damage.growth ? 'absorbed' : 'overrun';
  }

  /** Reads from slot `first` until a slot ends, past the damage, where an old one began. */
  #reread(first: number, damage: Damage): void {
    const base = this.slotStart(first);
    const damageEnd = damage.end + damage.growth;
    const fresh: Slot[] = [];
    let kept = this.slots.length;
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
      fresh.push(slot);
      at += slot.length;
      if (base + at < damageEnd) continue;
      const oldOffset = base + at - damage.growth - this.place.start;
      const next = countUpTo(this.#offsets, oldOffset) - 1;
      if (this.#offsets[next] === oldOffset && next < this.slots.length) {
        kept = next;
        break;
      }
    }
    this.#splice(first, kept, fresh, damage.growth);
  }

  /** Reads no slot but those that come or go, since it runs on every keystroke. */
  #splice(first: number, kept: number, fresh: readonly Slot[], growth: number): void {
    const old = this.#offsets;
    for (const { tooDeep } of this.slots.slice(first, kept)) this.#tooDeepCount -= Number(tooDeep);
    this.slots = this.slots.slice(0, first).concat(fresh, this.slots.slice(kept));
    const offsets = new Int32Array(this.slots.length + 1);
    offsets.set(old.subarray(0, first + 1));
    let reach = this.#reach + Math.max(0, growth);
    let index = first;
    for (const slot of fresh) {
      this.#tooDeepCount += Number(slot.tooDeep);
      reach = Math.max(reach, offsets[index]! + slot.reach);
      offsets[index + 1] = offsets[index++]! + slot.length;
    }
    for (let from = kept + 1; from < old.length; from++) offsets[++index] = old[from]! + growth;
    this.#reach = Math.max(reach, offsets.at(-1)! + this.end.reach);
    this.#offsets = offsets;
  }
}
