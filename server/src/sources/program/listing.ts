import { isDeepStrictEqual } from 'node:util';
import { applyChange } from '../../model/apply-change.ts';
import { MCP, SERVED } from '../../model/dialect.ts';
import { toEntry, writtenPath, type Entry } from '../../model/entry.ts';
import { clientNameOf, withPrefix } from '../../model/namespace.ts';
import type { Instability } from '../../model/problem.ts';
import { isObject, valueAt, type Json, type Path } from '../../shared/json.ts';

/** What one run of a program has said. */
export interface Said {
  entries: readonly Entry[];
  serverName?: string | undefined;
  instructions?: string | undefined;
}

export interface Listing extends Said {
  /** The name of each entry in the program, without the prefix of the settings. */
  ownNames: ReadonlyMap<Entry, string | undefined>;
  prefix?: string | undefined;
  instabilities: readonly Instability[];
}

export function toListing(said: Said, repeated: Said | undefined, prefix: string | undefined): Listing {
  const entries = said.entries.map((entry) => asListed(entry, prefix, prefix ?? said.serverName));
  const ownNames = new Map(entries.map((entry, index) => [entry, said.entries[index]!.name]));
  return {
    ...said,
    entries,
    ownNames,
    prefix,
    instabilities: repeated ? compare(said.entries, repeated.entries, entries) : [],
  };
}

/** A program that lists tools in MCP's format is a server, whose client defers them. */
function asListed(entry: Entry, prefix: string | undefined, server: string | undefined): Entry {
  const { written, key, name, kind } = entry;
  const dialect = entry.dialect === MCP ? SERVED : entry.dialect;
  if (name === undefined || kind !== 'custom') return toEntry({ value: written, key }, dialect);
  const value = applyChange(written!, {
    op: 'set',
    path: writtenPath(entry, ['name']),
    value: withPrefix(prefix, name),
  });
  return toEntry({ value, key, clientName: server && clientNameOf(server, name) }, dialect);
}

function compare(first: readonly Entry[], second: readonly Entry[], listed: readonly Entry[]): Instability[] {
  const names = (entries: readonly Entry[]): string[] => entries.map(({ name }) => name ?? '');
  const isInOrder = isDeepStrictEqual(names(first), names(second));
  const hasSameTools = isDeepStrictEqual(names(first).sort(), names(second).sort());
  const byName = new Map(second.map((entry) => [entry.name, entry]));
  const inTools = first.flatMap(({ name, tool }, index): Instability[] => {
    const other = (isInOrder ? second[index] : byName.get(name))?.tool;
    const path = other && firstDifference(tool, other);
    if (!path) return [];
    const isReordered = haveSameMembers(valueAt(tool, path), valueAt(other, path));
    return [{ entry: listed[index], path, difference: isReordered ? 'order' : 'content' }];
  });
  return isInOrder ? inTools : [{ path: [], difference: hasSameTools ? 'order' : 'content' }, ...inTools];
}

/** The order of keys counts, since a cache compares bytes. */
function firstDifference(a: Json | undefined, b: Json | undefined): Path | undefined {
  if (JSON.stringify(a) === JSON.stringify(b)) return undefined;
  if (!isObject(a) || !isObject(b) || !isDeepStrictEqual(Object.keys(a), Object.keys(b))) return [];
  for (const key of Object.keys(a)) {
    const path = firstDifference(a[key], b[key]);
    if (path) return [key, ...path];
  }
  return [];
}

function haveSameMembers(a: Json | undefined, b: Json | undefined): boolean {
  const sorted = (list: Json[]): string[] => list.map((item) => JSON.stringify(item)).sort();
  return Array.isArray(a) && Array.isArray(b) ? isDeepStrictEqual(sorted(a), sorted(b)) : isDeepStrictEqual(a, b);
}
