import { diffLists } from '../shared/list-diff.ts';
import type { Entry } from './entry.ts';

/** Past this many renames on top of one table, a new table is made. */
const MAX_RENAMES = 200;

/** Where each name first stands. It never changes: typing in a name gives a new index, which shares its table. */
export class NameIndex {
  /** The indexes of the entries whose name an earlier one has. */
  readonly repeats: readonly number[];
  readonly #entries: readonly Entry[];
  readonly #table: ReadonlyMap<string, number>;
  /** What differs from the table. A name that has gone has no index. */
  readonly #renames: ReadonlyMap<string, number | undefined>;

  constructor(entries: readonly Entry[], earlier?: NameIndex) {
    const renames = earlier && earlier.#renamesFor(entries);
    const { table, repeats } =
      earlier && renames ? { table: earlier.#table, repeats: earlier.repeats } : tabulate(entries);
    this.#entries = entries;
    this.#table = table;
    this.#renames = renames ?? new Map();
    this.repeats = repeats;
  }

  get(name: string): number | undefined {
    return (this.#renames.has(name) ? this.#renames : this.#table).get(name);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  /** In the order of the entries. */
  keys(): string[] {
    return [...new Set(this.#entries.map(({ name }) => name))].filter((name) => name !== undefined);
  }

  /** Nothing if entries have come or gone, or if a repeated name is involved. */
  #renamesFor(entries: readonly Entry[]): Map<string, number | undefined> | undefined {
    if (entries.length !== this.#entries.length) return undefined;
    const { start, removed, added } = diffLists(this.#entries, entries);
    const renames = new Map(this.#renames);
    for (const [offset, { name: from }] of removed.entries()) {
      const to = added[offset]!.name;
      if (from === to) continue;
      const isTaken = to !== undefined && (this.has(to) || renames.get(to) !== undefined);
      const wasRepeated = this.repeats.some((index) => this.#entries[index]!.name === from);
      if (isTaken || wasRepeated || renames.size >= MAX_RENAMES) return undefined;
      if (from !== undefined) renames.set(from, undefined);
      if (to !== undefined) renames.set(to, start + offset);
    }
    return renames;
  }
}

function tabulate(entries: readonly Entry[]): { table: Map<string, number>; repeats: number[] } {
  const table = new Map<string, number>();
  const repeats: number[] = [];
  entries.forEach(({ name }, index) => {
    if (name === undefined) return;
    if (table.has(name)) repeats.push(index);
    else table.set(name, index);
  });
  return { table, repeats };
}
