// How a tool that is imported again meets the one in the catalog.
import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../model/catalog.ts';
import type { Change } from '../../model/change.ts';
import { labelOf, type Entry } from '../../model/entry.ts';
import { namespaceOf, withPrefix } from '../../model/namespace.ts';
import { pathTo, propertiesOf, subschemasOf } from '../../schema/walk.ts';
import type { ImportNote } from '../../shared/import.ts';
import { asString, isObject, own, valueAt, type Json, type JsonObject, type Path } from '../../shared/json.ts';
import { listOf, plural, quote } from '../../shared/prose.ts';
import type { Incoming } from './read-source.ts';

/** The schema follows the source, since calls must fit it. Flags and wording are the author's. */
export function mergeTool(existing: Entry, tool: JsonObject, notes: ImportNote[]): Change[] {
  const subject = labelOf(existing);
  const changes: Change[] = [];
  if (!existing.description && tool.description) {
    changes.push({ op: 'set', path: ['description'], value: tool.description, after: 'name' });
    notes.push({ kind: 'changed', subject, detail: 'took the description, having none' });
  } else if (tool.description && tool.description !== existing.description) {
    notes.push({ kind: 'kept', subject, detail: `kept your description; the source has ${quote(tool.description)}` });
  }

  const ours = existing.tool.input_schema;
  const theirs = structuredClone(tool.input_schema);
  let reworded = 0;
  for (const subschema of subschemasOf(theirs)) {
    const description = asString(valueAt(existing.tool, pathTo(subschema, 'description')));
    if (description === undefined || description === subschema.schema.description) continue;
    subschema.schema.description = description;
    reworded++;
  }
  if (reworded > 0)
    notes.push({ kind: 'kept', subject, detail: `kept ${plural(reworded, 'description')} of yours in its schema` });
  if (theirs === undefined || isDeepStrictEqual(ours, theirs)) return changes;
  notes.push({ kind: 'changed', subject, detail: `took the new schema${describeDifference(ours, theirs)}` });
  return [...changes, ...changesBetween(ours, theirs, ['input_schema'])];
}

/** Only what differs is written, so comments and the spelling of numbers stay everywhere else. */
function changesBetween(ours: Json | undefined, theirs: Json | undefined, path: Path): Change[] {
  if (isDeepStrictEqual(ours, theirs)) return [];
  if (theirs === undefined) return [{ op: 'remove', path }];
  if (!isObject(ours) || !isObject(theirs)) return [{ op: 'set', path, value: theirs }];
  return Object.keys({ ...theirs, ...ours }).flatMap((key) =>
    changesBetween(own(ours, key), own(theirs, key), [...path, key]),
  );
}

function describeDifference(ours: Json | undefined, theirs: Json): string {
  const before = propertiesOf(ours);
  const after = propertiesOf(theirs);
  const groups = {
    adds: Object.keys(after).filter((name) => !Object.hasOwn(before, name)),
    drops: Object.keys(before).filter((name) => !Object.hasOwn(after, name)),
    changes: Object.keys(after).filter(
      (name) => Object.hasOwn(before, name) && !isDeepStrictEqual(before[name], after[name]),
    ),
  };
  const parts = Object.entries(groups).flatMap(([verb, names]) =>
    names.length > 0 ? `${verb} ${listOf(names.map(quote))}` : [],
  );
  return parts.length > 0 ? `, which ${parts.join('; ')}` : '';
}

/** Tools are imported source by source, so a longer run of tools that are not offered may be another source's. */
const MAX_GONE_TOGETHER = 3;

/**
 * A catalog does not record where a tool came from. It is taken to be from a source that was imported before if it has
 * that source's prefix or, for a source without one, if neither its namespace nor its neighbours speak against it.
 */
export function findGone(catalog: Catalog, incoming: readonly Incoming[]): ImportNote[] {
  const offered = new Set(incoming.map(({ tool }) => asString(tool.name) ?? ''));
  const prefixes = [...new Set(incoming.flatMap(({ source }) => source.prefix || []))];
  const unprefixed = incoming.filter(({ source }) => !source.prefix).map(({ tool }) => asString(tool.name) ?? '');
  const namespaces = new Set(
    unprefixed.some((name) => catalog.indexByName.has(name)) ? unprefixed.map(namespaceOf) : [],
  );
  const runs: string[][] = [[]];
  for (const { kind, name } of catalog.entries) {
    if (kind !== 'custom' || name === undefined) continue;
    if (offered.has(name)) runs.push([]);
    else runs.at(-1)!.push(name);
  }
  const hasPrefix = (name: string): boolean => prefixes.some((prefix) => withPrefix(prefix, name) === name);
  const fits = (name: string): boolean => namespaces.has(namespaceOf(name));
  return runs
    .flatMap((run) => {
      const mayBeTheirs = run.length <= MAX_GONE_TOGETHER || run.every(fits);
      return run.filter((name) => hasPrefix(name) || (mayBeTheirs && fits(name)));
    })
    .map((subject) => ({
      kind: 'gone',
      subject,
      detail: "it is named like the source's tools, but is not offered; it was left in place",
    }));
}
