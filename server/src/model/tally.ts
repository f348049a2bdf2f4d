import type { Dialect } from './dialect.ts';
import type { Entry } from './entry.ts';

/** One pass over the entries, made after each edit, so that no catalog-wide rule needs its own. */
export class Tally {
  /** Built-in tools, toolsets and unknown types. */
  readonly typed: Entry[] = [];
  readonly broken: Entry[] = [];
  readonly partlyKnown: Entry[] = [];
  readonly strict: Entry[] = [];
  readonly withBreakpoint: Entry[] = [];
  readonly withCallers: Entry[] = [];
  /** Custom tools, which are what a catalog is about. */
  readonly custom = { loaded: 0, deferred: 0 };
  /** Entries of any kind. A mixed toolset counts on both sides. */
  readonly all = { loaded: 0, deferred: 0 };
  readonly byDialect = new Map<Dialect, number>();

  constructor(entries: readonly Entry[]) {
    for (const entry of entries) {
      if (entry.kind === 'broken') this.broken.push(entry);
      else if (entry.kind !== 'other') this.#count(entry);
    }
  }

  #count(entry: Entry): void {
    const { loading, dialect } = entry;
    if (dialect) this.byDialect.set(dialect, (this.byDialect.get(dialect) ?? 0) + 1);
    if (entry.kind !== 'custom') this.typed.push(entry);
    else if (loading === 'deferred') this.custom.deferred++;
    else this.custom.loaded++;
    if (loading === 'loaded' || loading === 'mixed') this.all.loaded++;
    if (loading === 'deferred' || loading === 'mixed') this.all.deferred++;
    if (entry.unknown.length > 0) this.partlyKnown.push(entry);
    if (entry.isStrict) this.strict.push(entry);
    if (entry.hasBreakpoint) this.withBreakpoint.push(entry);
    if (entry.hasCallers) this.withCallers.push(entry);
  }
}
