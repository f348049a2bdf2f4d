// Which part of the earlier version became which of the later one.
import { labelOf } from '../../model/entry.ts';
import { pairOff } from '../../shared/pair-off.ts';
import type { Part } from './side.ts';

/** One side is absent for what is new or deleted. */
export interface Pair {
  before: Part | undefined;
  after: Part | undefined;
}

export function holdsTools({ document }: Part): boolean {
  return document.role === 'catalog';
}

/**
 * Parts pair off by path, and the catalogs that are left by the tools that they share. One from `elsewhere` in the
 * earlier version counts only if it turns out to have been renamed.
 */
export function pairParts(before: readonly Part[], after: readonly Part[], elsewhere: readonly Part[] = []): Pair[] {
  const { pairs, gone, come } = pairOff(before, after, [({ key }) => key]);
  const origins = findOrigins([...gone, ...elsewhere].filter(holdsTools), come.filter(holdsTools));
  for (const [old, now] of pairs) origins.set(now, old);

  const [[old, ...moreOld], [now, ...moreNow]] = [before.filter(holdsTools), after.filter(holdsTools)];
  const areAlone = old && now && moreOld.length + moreNow.length === 0;
  if (areAlone && gone.includes(old) && !origins.has(now)) origins.set(now, old);

  const continued = new Set(origins.values());
  return [
    ...after.map((part) => ({ before: origins.get(part), after: part })),
    ...gone.filter((part) => !continued.has(part)).map((part) => ({ before: part, after: undefined })),
  ];
}

/** A catalog was renamed if at least half of its tools went to one new catalog. */
function findOrigins(gone: readonly Part[], come: readonly Part[]): Map<Part, Part> {
  const holders = Map.groupBy(
    come.flatMap((part) => namesIn(part).map((name) => ({ name, part }))),
    ({ name }) => name,
  );
  const candidates = gone.flatMap((old) => {
    const names = namesIn(old);
    const heirs = Map.groupBy(
      names.flatMap((name) => holders.get(name) ?? []),
      ({ part }) => part,
    );
    return Array.from(heirs, ([now, { length: shared }]) => ({ old, now, shared })).filter(
      ({ shared }) => 2 * shared >= names.length,
    );
  });
  const origins = new Map<Part, Part>();
  const taken = new Set<Part>();
  for (const { old, now } of candidates.sort((a, b) => b.shared - a.shared)) {
    if (origins.has(now) || taken.has(old)) continue;
    origins.set(now, old);
    taken.add(old);
  }
  return origins;
}

/** Built-in tools have the same names in every catalog. */
function namesIn({ document }: Part): string[] {
  const entries = document.catalogs.flatMap((catalog) => catalog.entries);
  return [...new Set(entries.filter(({ kind }) => kind === 'custom').map(labelOf))];
}
