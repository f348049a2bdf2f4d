// What an import does to one tool that the catalog has already, and how it says so.
import { isDeepStrictEqual } from 'node:util';
import { applyChange } from '../../model/apply-change.ts';
import type { EntryEdit } from '../../model/catalog-edit.ts';
import type { Change } from '../../model/change.ts';
import { labelOf, type Entry } from '../../model/entry.ts';
import type { ImportNote } from '../../shared/import.ts';
import { valueAt, type Json, type JsonObject, type Path } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { hasNameField } from '../editing/mentions.ts';
import { isProse, mergeTool, type Difference } from './merge.ts';
import { withoutName } from './offers.ts';
import type { Placement } from './placing.ts';

export interface Update {
  edit: EntryEdit;
  /** The base of the next merge. */
  imported: JsonObject;
  notes: ImportNote[];
}

export function updateTool({ offer, name, record }: Placement, entry: Entry): Update {
  const theirs = withoutName(offer.tool);
  const differences = mergeTool(record?.imported, withoutName(entry.tool), theirs);
  const notes = differences.flatMap((difference) => describe(difference, name, record !== undefined) ?? []);
  const written = differences.filter(({ outcome }) => outcome === 'taken' || outcome === 'imposed');
  const changes = written.map(toChange);
  if (written.some(({ path }) => !isDeepStrictEqual(valueAt(offer.unfixed, path), valueAt(offer.tool, path))))
    notes.push(...offer.fixes.map((detail): ImportNote => ({ kind: 'fixed', subject: name, detail })));

  const isRenamed = name !== labelOf(entry);
  if (isRenamed) notes.push({ kind: 'changed', subject: name, detail: `its name was ${quote(labelOf(entry))}` });
  if (isRenamed && hasNameField(entry)) changes.push({ op: 'set', path: ['name'], value: name });
  // A base that neither side has keeps a stranded part in the report until its author has dealt with it.
  const imported = differences
    .filter(({ outcome }) => outcome === 'stranded')
    .reduce<Json>((base, { path }) => applyChange(base, { op: 'set', path, value: null }), theirs) as JsonObject;
  return { edit: { entry, changes, key: isRenamed && entry.key === entry.name ? name : undefined }, imported, notes };
}

/** Only what differs is written, so comments and the spelling of numbers stay everywhere else. */
function toChange({ path, theirs: value }: Difference): Change {
  if (value === undefined) return { op: 'remove', path };
  return path[0] === 'description' ? { op: 'set', path, value, after: 'name' } : { op: 'set', path, value };
}

function describe(
  { outcome, path, ours, theirs }: Difference,
  subject: string,
  hasRecord: boolean,
): ImportNote | undefined {
  const part = describePart(path);
  const both = { subject, inCatalog: ours, inSource: theirs };
  const cause = hasRecord
    ? `you and the source both changed ${part}`
    : `${part} differs, and there is no record of why`;
  switch (outcome) {
    case 'taken': {
      const verb = ours === undefined ? 'added' : theirs === undefined ? 'dropped' : 'changed';
      return { kind: 'changed', detail: `the source ${verb} ${part}`, ...both };
    }
    case 'kept':
      // The author's flags and additions are no news.
      return theirs !== undefined && (path[0] === 'input_schema' || isProse(path[0], theirs))
        ? { kind: 'kept', detail: `your change to ${part} stays`, ...both }
        : undefined;
    case 'imposed':
      return { kind: hasRecord ? 'conflict' : 'changed', detail: `${cause}; the source's was taken`, ...both };
    case 'disputed':
      return { kind: 'conflict', detail: `${cause}; yours stays`, ...both };
    case 'stranded':
      return {
        kind: 'gone',
        detail: `the source has ${theirs === undefined ? 'no' : 'reshaped'} ${part}, which may hold text of yours; change it by hand`,
        ...both,
      };
  }
}

function describePart(path: Path): string {
  return JSON.stringify((path[0] === 'input_schema' && path.length > 1 ? path.slice(1) : path).join('.'));
}
