import { valueAt } from '../shared/json.ts';
import type { CatalogEdit } from './catalog-edit.ts';
import type { Catalog } from './catalog.ts';
import type { Change } from './change.ts';
import type { Entry } from './entry.ts';

const BREAKPOINT = ['cache_control'];

export function removeBreakpoint(entry: Entry): CatalogEdit {
  return { entry, changes: [{ op: 'remove', path: BREAKPOINT }] };
}

/** Takes the cache breakpoints off some entries, and the last of them to another, unless that has its own. */
export function moveBreakpoints(catalog: Catalog, from: readonly Entry[], to: Entry): CatalogEdit[] {
  const holders = from.filter(({ hasBreakpoint }) => hasBreakpoint);
  const moved = to.hasBreakpoint ? undefined : holders.at(-1);
  const removals = holders.filter((entry) => entry !== moved).map(removeBreakpoint);
  if (!moved) return removals;
  const shortening: Change[] = mustShorten(catalog, holders, to)
    ? [{ op: 'set', path: [...BREAKPOINT, 'ttl'], value: '5m' }]
    : [];
  return [...removals, { move: BREAKPOINT, from: moved, to }, { entry: to, changes: shortening }];
}

/** Longer lifetimes must come first, so an hour's breakpoint cannot land behind a shorter one that stays. */
export function mustShorten({ entries }: Catalog, holders: readonly Entry[], to: Entry): boolean {
  const lastsAnHour = ({ tool }: Entry): boolean => valueAt(tool, [...BREAKPOINT, 'ttl']) === '1h';
  const leaving = new Set(holders);
  const staysShort = (entry: Entry): boolean => entry.hasBreakpoint && !leaving.has(entry) && !lastsAnHour(entry);
  return lastsAnHour(holders.at(-1)!) && entries.slice(0, entries.indexOf(to)).some(staysShort);
}
