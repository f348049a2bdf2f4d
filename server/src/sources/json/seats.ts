import type { Dialect } from '../../model/dialect.ts';
import { toEntry, type Entry } from '../../model/entry.ts';
import { diffLists, mapIncrementally } from '../../shared/list-diff.ts';
import { memoize, memoizeLast } from '../../shared/memo.ts';
import type { Span } from '../../shared/span.ts';
import type { SlotList } from './slot-list.ts';
import type { Slot } from './slot.ts';

/** Where the entry of a slot stands. It follows the slot as edits move it. */
export interface Seat {
  list: SlotList;
  index: number;
  /** From the start of its value; kept because finding one means reading the entry again. */
  spans: Map<string, Span> | undefined;
}

const seats = new WeakMap<Entry, Seat>();

export function seatOf(entry: Entry): Seat | undefined {
  return seats.get(entry);
}

/** The entries of a list's slots. One is made for each slot, and lasts as long as that does. */
export function entriesIn(list: SlotList, dialect: Dialect | undefined): readonly Entry[] {
  return readerOf(list)(dialect)(list.slots);
}

const readerOf = memoize((list: SlotList) =>
  memoizeLast((dialect: Dialect | undefined) => {
    const toEntries = mapIncrementally((slot: Slot) => {
      const entry = toEntry(slot, dialect);
      seats.set(entry, { list, index: 0, spans: undefined });
      return entry;
    });
    let seated: readonly Entry[] = [];
    return memoizeLast((slots: readonly Slot[]) => {
      const entries = toEntries(slots);
      const { start, added } = diffLists(seated, entries);
      const end = entries.length === seated.length ? start + added.length : entries.length;
      for (let index = start; index < end; index++) seats.get(entries[index]!)!.index = index;
      return (seated = entries);
    });
  }),
);
