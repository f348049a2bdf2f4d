import type { Dialect } from '../../model/dialect.ts';
import { toEntry, type Entry, type WrittenEntry } from '../../model/entry.ts';
import type { ToolList } from '../../model/tool-list.ts';
import type { FoundList } from './find-lists.ts';

/** Makes entries of values that are parsed anew after each edit, and gives an unchanged one its identity back. */
export class EntryPool {
  #byFingerprint = new Map<string, Entry[]>();

  /** Takes all the lists of one version of a file. */
  toLists(found: readonly FoundList[]): ToolList[] {
    const spare = this.#byFingerprint;
    const inUse = new Map<string, Entry[]>();
    const entryFor = (item: WrittenEntry, dialect: Dialect | undefined): Entry => {
      const fingerprint = JSON.stringify([dialect?.label, item]);
      const entry = spare.get(fingerprint)?.pop() ?? toEntry(item, dialect);
      const alike = inUse.get(fingerprint);
      if (alike) alike.push(entry);
      else inUse.set(fingerprint, [entry]);
      return entry;
    };
    const lists = found.map(({ items, ...list }) => ({
      ...list,
      entries: items.map((item) => entryFor(item, list.dialect)),
    }));
    for (const alike of inUse.values()) alike.reverse();
    this.#byFingerprint = inUse;
    return lists;
  }
}
