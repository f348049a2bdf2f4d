// Matches what was read with the sources that the lock knows.
import { dirname, resolve } from 'node:path';
import { labelOf } from '../../model/entry.ts';
import { suggestPrefix, type ImportFailure, type ImportNote } from '../../shared/import.ts';
import { plural, quote } from '../../shared/prose.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { LockedSource, SourceId } from './lock.ts';
import type { Reading } from './read-source.ts';
import { identify, keyOf } from './source-id.ts';

/** One source of the lock, as it is now. A folder is one, with a reading for each of its files. */
export interface Supplier {
  id: SourceId;
  prefix: string;
  readings: Reading[];
  /** The names of the tools that it has but that could not be read, with `null` if there may be any other. */
  unread: Set<string | null>;
  earlier?: LockedSource | undefined;
}

export function findSuppliers(
  workspace: Workspace,
  target: Document,
  readings: readonly Reading[],
  failures: readonly ImportFailure[],
  locked: readonly LockedSource[],
  notes: ImportNote[],
): Supplier[] {
  const folder = dirname(target.path);
  const lockedByKey = Map.groupBy(locked, keyOf);
  const failed = new Set(failures.map(({ origin }) => origin && keyOf(identify(workspace.files, folder, origin))));
  const identified = readings.map((reading) => {
    const id = identify(workspace.files, folder, reading.source.origin, reading.serverName);
    return { id, reading, prefix: reading.source.prefix ?? defaultPrefix(id, lockedByKey.get(keyOf(id))) };
  });
  const groups = Map.groupBy(identified, ({ id, prefix }) => `${prefix} ${keyOf(id)}`);
  const suppliers = Array.from(groups.values(), (group): Supplier => {
    const { id, prefix } = group[0]!;
    const unread = new Set(group.flatMap(({ reading }) => reading.unread));
    if (failed.has(keyOf(id))) unread.add(null);
    return { id, prefix, readings: group.map(({ reading }) => reading), unread };
  });

  const unclaimed = new Set(locked);
  const claim = (candidatesFor: (supplier: Supplier) => LockedSource[]): void => {
    for (const supplier of suppliers) {
      supplier.earlier ??= candidatesFor(supplier).find((source) => unclaimed.has(source));
      if (supplier.earlier) unclaimed.delete(supplier.earlier);
    }
  };
  const sameOrigin = ({ id }: Supplier): LockedSource[] =>
    id.kind === 'pipe' ? [] : (lockedByKey.get(keyOf(id)) ?? []);
  claim((supplier) => sameOrigin(supplier).filter(({ prefix }) => prefix === supplier.prefix));
  // One command or URL can serve two accounts, so there another prefix makes another source.
  claim((supplier) => (supplier.id.kind === 'server' ? [] : sameOrigin(supplier)));

  const holders = Map.groupBy(
    [...unclaimed].flatMap((source) => source.tools.map(({ nameInSource }) => ({ source, nameInSource }))),
    ({ nameInSource }) => nameInSource,
  );
  const hasBecome = (source: LockedSource, { id, prefix }: Supplier): boolean =>
    source.kind === id.kind &&
    source.prefix === prefix &&
    (source.kind === 'path' && !source.digest
      ? !exists(workspace, resolve(folder, source.name))
      : source.name === id.name);
  // A file that has moved, or a server whose command has changed, still has some of its tools.
  claim((supplier) => {
    const names = supplier.readings.flatMap(({ tools }) => tools.map((tool) => labelOf({ tool })));
    const sharing = new Set(names.flatMap((name) => holders.get(name) ?? []).map(({ source }) => source));
    return [...sharing].filter((source) => hasBecome(source, supplier));
  });

  for (const supplier of suppliers) {
    const [twin] = supplier.earlier ? [] : sameOrigin(supplier);
    if (!twin) continue;
    const detail = `the catalog also keeps ${plural(twin.tools.length, 'tool')} from it with the prefix ${quote(twin.prefix)}`;
    notes.push({ kind: 'warning', subject: labelOfSupplier(supplier), detail });
  }
  return suppliers;
}

export function labelOfSupplier({ id, readings }: Supplier): string {
  return readings.length === 1 ? readings[0]!.source.label : id.name;
}

function defaultPrefix({ kind, name }: SourceId, earlier: readonly LockedSource[] = []): string {
  const usual = kind === 'configured' ? suggestPrefix(name) : '';
  return kind === 'pipe' || earlier.some(({ prefix }) => prefix === usual) ? usual : (earlier[0]?.prefix ?? usual);
}

function exists(workspace: Workspace, path: string): boolean {
  return workspace.exists(path) || workspace.files.isFolder(path);
}
