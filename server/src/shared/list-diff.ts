/** The one stretch in which two lists differ. What follows it is the same in both. */
export interface ListDiff<Item> {
  start: number;
  removed: readonly Item[];
  added: readonly Item[];
}

export function diffLists<Item>(before: readonly Item[], after: readonly Item[]): ListDiff<Item> {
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

export function haveSameItems<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a === b || (a.length === b.length && a.every((item, index) => item === b[index]));
}

/** Maps a list that keeps changing, and computes a value only for the items that are new since the call before. */
export function mapIncrementally<Item, Value>(
  compute: (item: Item) => Value,
): (items: readonly Item[]) => readonly Value[] {
  let items: readonly Item[] = [];
  let values: readonly Value[] = [];
  return (next) => {
    if (next === items) return values;
    const { start, removed, added } = diffLists(items, next);
    // Two edits far apart put many unchanged items into the stretch.
    const known = new Map(removed.map((item, offset) => [item, values[start + offset]!]));
    const fresh = added.map((item) => known.get(item) ?? compute(item));
    values = values.slice(0, start).concat(fresh, values.slice(start + removed.length));
    items = next;
    return values;
  };
}
