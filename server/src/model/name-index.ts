import type { Entry } from './entry.ts';

export interface NameIndex {
  /** The index of the first entry of each name. */
  firstByName: ReadonlyMap<string, number>;
  /** The indexes of the entries whose name an earlier one has. */
  repeats: readonly number[];
}

export function indexNames(entries: readonly Entry[]): NameIndex {
  const firstByName = new Map<string, number>();
  const repeats: number[] = [];
  entries.forEach(({ name }, index) => {
    if (name === undefined) return;
    if (firstByName.has(name)) repeats.push(index);
    else firstByName.set(name, index);
  });
  return { firstByName, repeats };
}

export function haveSameNames(a: readonly Entry[], b: readonly Entry[]): boolean {
  return a.length === b.length && a.every((entry, index) => entry === b[index] || entry.name === b[index]!.name);
}
