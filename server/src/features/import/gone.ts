// The tools that the lock has and the sources no longer offer.
import type { ImportNote } from '../../shared/import.ts';
import { listOf, quote } from '../../shared/prose.ts';
import type { LockedTool } from './lock.ts';
import { isSurelyGone, type Placement } from './placing.ts';
import { labelOfSupplier, type Supplier } from './suppliers.ts';

/** Each with the label of its source. A tool that could not be read may well be there still, which is said instead. */
export function goneFrom(
  suppliers: readonly Supplier[],
  placements: readonly Placement[],
  notes: ImportNote[],
): { gone: Map<LockedTool, string>; uncompared: number } {
  const claimed = new Set(placements.map(({ record }) => record));
  const gone = new Map<LockedTool, string>();
  let uncompared = 0;
  for (const supplier of suppliers) {
    const subject = labelOfSupplier(supplier);
    const doubtful: string[] = [];
    for (const record of supplier.earlier?.tools.filter((each) => !claimed.has(each)) ?? []) {
      if (isSurelyGone(supplier, record)) gone.set(record, subject);
      else doubtful.push(quote(record.name));
    }
    const detail = `it was not read in full, so ${listOf(doubtful.slice(0, 5), doubtful.length)} could not be compared`;
    if (doubtful.length > 0) notes.push({ kind: 'warning', subject, detail });
    uncompared += doubtful.length;
  }
  return { gone, uncompared };
}

/** A catalog that was imported without a lock may hold tools that were gone before any record was made. */
export function describeUnrecorded(subject: string, names: readonly string[]): ImportNote {
  const detail = `there is no record of ${listOf(names.slice(0, 5).map(quote), names.length)}; import each one's source, or delete any that is gone`;
  return { kind: 'warning', subject, detail };
}

export function describeGone(
  subject: string,
  label: string,
  isPruned: boolean,
  obstacle: string | undefined,
): ImportNote {
  const cause = `${label} no longer offers it`;
  if (obstacle) return { kind: 'gone', subject, detail: `${cause}; remove it by hand, since ${obstacle}` };
  return isPruned
    ? { kind: 'removed', subject, detail: cause }
    : { kind: 'gone', subject, detail: `${cause}; it stays until you prune` };
}
