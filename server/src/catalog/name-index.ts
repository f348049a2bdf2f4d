import { diffEntries } from './entry-diff.ts';
import type { Entry } from './entry.ts';

/** Where each name first stands. Typing within an entry updates it in place; anything else builds it again. */
export class NameIndex {
  readonly firstByName = new Map<string, number>();
  /** The indexes of the entries whose name an earlier one has. */
  repeats: number[] = [];
  #entries: readonly Entry[] = [];

  sync(entries: readonly Entry[]): this {
    const { start, removed, added } = diffEntries(this.#entries, entries);
    const isUpdated =
      removed.length === added.length &&
      removed.every(({ name }, offset) => this.#rename(start + offset, name, added[offset]!.name));
    this.#entries = entries;
    if (isUpdated) return this;
    this.firstByName.clear();
    this.repeats = [];
    entries.forEach(({ name }, index) => {
      if (name === undefined) return;
      if (this.firstByName.has(name)) this.repeats.push(index);
      else this.firstByName.set(name, index);
    });
    return this;
  }

  /** Declines where a repeated name is involved. */
  #rename(index: number, from: string | undefined, to: string | undefined): boolean {
    if (from === to) return true;
    if (
      (to !== undefined && this.firstByName.has(to)) ||
      this.repeats.some((repeat) => this.#entries[repeat]!.name === from)
    )
      return false;
    if (from !== undefined) this.firstByName.delete(from);
    if (to !== undefined) this.firstByName.set(to, index);
    return true;
  }
}
