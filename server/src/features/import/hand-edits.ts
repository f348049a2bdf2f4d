// Brings the lock up to date with the tools that the catalog's author has renamed or deleted.
import { labelOf, type Entry } from '../../model/entry.ts';
import { propertiesOf } from '../../schema/walk.ts';
import type { ImportNote } from '../../shared/import.ts';
import { asString, type JsonObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import type { LockedSource, LockedTool } from './lock.ts';

/** What a tool may have kept through a rename, surest first. An empty trait says nothing. */
const TRAITS: ((name: string, tool: JsonObject) => string | undefined)[] = [
  (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''),
  (_name, { description, input_schema: schema }) => (description ? JSON.stringify([description, schema]) : undefined),
  (_name, { description }) => asString(description),
  (_name, { input_schema: schema }) =>
    Object.keys(propertiesOf(schema)).length > 0 ? JSON.stringify(schema) : undefined,
];

/** A source with no tool left is forgotten, so that importing it again, as after an undo, brings them all back. */
export function followHandEdits(
  locked: readonly LockedSource[],
  entries: ReadonlyMap<string, Entry>,
  notes: ImportNote[],
): LockedSource[] {
  const newNames = findNewNames(
    locked.flatMap(({ tools }) => tools),
    entries,
  );
  for (const [{ name }, subject] of newNames)
    notes.push({ kind: 'renamed', subject, detail: `it is ${quote(name)} under your name, which stays` });
  return locked
    .map((source) => ({
      ...source,
      tools: source.tools.map((tool) => ({ ...tool, name: newNames.get(tool) ?? tool.name })),
    }))
    .filter(({ tools }) => tools.some(({ name }) => entries.has(name)));
}

/** Pairs a missing tool with an entry that has no record, where only these two have a trait in common. */
function findNewNames(records: readonly LockedTool[], entries: ReadonlyMap<string, Entry>): Map<LockedTool, string> {
  const recorded = new Set(records.map(({ name }) => name));
  const missing = new Set(records.filter(({ name }) => !entries.has(name)));
  const strangers = new Set([...entries.values()].filter((entry) => !recorded.has(labelOf(entry))));
  const newNames = new Map<LockedTool, string>();
  for (const traitOf of missing.size > 0 ? TRAITS : []) {
    const candidates = Map.groupBy([...strangers], (entry) => traitOf(labelOf(entry), entry.tool));
    for (const [trait, group] of Map.groupBy([...missing], ({ name, imported }) => traitOf(name, imported))) {
      const [entry, rival] = candidates.get(trait) ?? [];
      if (!trait || !entry || rival || group.length > 1) continue;
      newNames.set(group[0]!, labelOf(entry));
      missing.delete(group[0]!);
      strangers.delete(entry);
    }
  }
  return newNames;
}
