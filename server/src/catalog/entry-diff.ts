import type { Entry } from './entry.ts';

/** The one stretch in which two lists of entries differ. What follows it is the same in both. */
export interface EntryDiff {
  start: number;
  removed: readonly Entry[];
  added: readonly Entry[];
}

export function diffEntries(before: readonly Entry[], after: readonly Entry[]): EntryDiff {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let common = 0;
  while (common < shorter - start && before[before.length - 1 - common] === after[after.length - 1 - common]) common++;
  return {
    start,
    removed: before.slice(start, before.length - common),
    added: after.slice(start, after.length - common),
  };
}

/** A value for each entry of a changing list, in the list's order. Only new entries are computed. */
export class PerEntry<Value> {
  #entries: readonly Entry[] = [];
  #values: readonly Value[] = [];

  sync(entries: readonly Entry[], compute: (entry: Entry, index: number) => Value): readonly Value[] {
    if (entries === this.#entries) return this.#values;
    const { start, removed, added } = diffEntries(this.#entries, entries);
    // Two edits far apart put many unchanged entries into the stretch.
    const known = new Map(removed.map((entry, offset) => [entry, this.#values[start + offset]!]));
    const fresh = added.map((entry, offset) => known.get(entry) ?? compute(entry, start + offset));
    this.#values = this.#values.slice(0, start).concat(fresh, this.#values.slice(start + removed.length));
    this.#entries = entries;
    return this.#values;
  }
}
