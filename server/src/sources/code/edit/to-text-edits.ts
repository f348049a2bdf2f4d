import { applyChange } from '../../../model/apply-change.ts';
import { changesAsWritten, moveByValue, type CatalogEdit, type EntryEdit } from '../../../model/catalog-edit.ts';
import { mapPaths } from '../../../model/change.ts';
import { nameOf, type Entry } from '../../../model/entry.ts';
import { asObject, startsWith, type Json } from '../../../shared/json.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { distinctEdits, OVERLAP, type TextEdit } from '../../../text/edits.ts';
import { get } from '../evaluation/values.ts';
import type { PackageReading } from '../package-reading.ts';
import type { Node } from '../syntax.ts';
import { changeTool, isOwnKey } from './change-tool.ts';
import { requireSoleMention } from './name-mentions.ts';
import { otherUserOf, usesWithin } from './sharing.ts';
import { requireSoleUse } from './variable-uses.ts';
import { Writer } from './writer.ts';

const MOVING = new Set(['move', 'wrap', 'unwrap']);

/** For edits to the tools in code. Throws an `Obstacle` if one cannot be written exactly. */
export function toCodeEdits(reading: PackageReading, edits: readonly CatalogEdit[]): TextEdit[] {
  const ofEntries = edits.flatMap((edit) => ('move' in edit ? moveByValue(edit) : 'entry' in edit ? edit : []));
  const givers = new Set(edits.flatMap((edit) => ('move' in edit ? edit.from : [])));
  const made = [
    ...[...Map.groupBy(ofEntries, ({ entry }) => entry)].flatMap(([entry, all]) =>
      editEntry(reading, entry, all, givers.has(entry)),
    ),
    ...editRequests(reading, edits),
  ];
  // A tool that several requests send gets the same edit from each.
  return [...Map.groupBy(made, ({ file }) => file).values()].flatMap((inFile) => {
    const distinct = distinctEdits(inFile);
    if (!distinct) throw new Obstacle(OVERLAP);
    return distinct;
  });
}

function requireOurs(reading: PackageReading, node: Node): void {
  if (!reading.isOurs(node)) throw new Obstacle('That part is defined in another package.');
}

function editEntry(reading: PackageReading, entry: Entry, edits: readonly EntryEdit[], givesAway: boolean): TextEdit[] {
  const { sighting } = reading.definitionOf(entry)!;
  const changes = edits.flatMap(changesAsWritten);
  const before = asObject(entry.written)!;
  const after = asObject(changes.reduce<Json>(applyChange, before)) ?? {};
  const name = sighting.tool.members.get('name');
  if (name && entry.name !== undefined && after.name !== entry.name)
    requireSoleMention(reading, entry.name, name.value.at, isOwnKey(name));
  const writer = new Writer(reading.notationAt(sighting.site), {
    claim(node) {
      requireOurs(reading, node);
      const other = otherUserOf(reading, node, entry);
      if (other) throw new Obstacle(`That part is shared with ${nameOf(other)}.`);
    },
    claimVariable(variable, literal) {
      // A name is looked for by its value, which finds more.
      if (literal !== name?.value.at)
        requireSoleUse(reading, variable, literal.file, usesWithin(sighting.tool).get(literal) ?? 1);
    },
    usesOf: (node) => usesWithin(sighting.tool).get(node) ?? 1,
    isMoving: givesAway || changes.some(({ op }) => MOVING.has(op)),
  });
  changeTool(writer, sighting, before, after);
  return writer.finish();
}

function editRequests(reading: PackageReading, edits: readonly CatalogEdit[]): TextEdit[] {
  const additions = edits.filter((edit) => 'add' in edit);
  const changes = edits.flatMap((edit) => ('file' in edit ? edit.file : []));
  if (additions.length === 0 && changes.length === 0) return [];
  if (additions.some(({ list }) => !reading.requests.some((request) => request.list === list)))
    throw new Obstacle('Toolwright sees no request that sends these tools, so it cannot add to their list.');

  return reading.requests.flatMap(({ body, envelope, list, path, value }) => {
    const own = changes
      .filter((change) => startsWith(change.path, path))
      .map((change) => mapPaths(change, (whole) => whole.slice(path.length)));
    const tools = get(body, 'tools');
    const writer = new Writer(reading.notationAt(body.at), {
      claim: (node) => requireOurs(reading, node),
      claimVariable: (variable, literal) => requireSoleUse(reading, variable, literal.file, 1),
      usesOf: () => 1,
      isMoving: own.some(({ op }) => MOVING.has(op)),
    });
    writer.changeMembers(envelope, value, asObject(own.reduce<Json>(applyChange, value))!);
    for (const { add, at } of additions.filter((addition) => addition.list === list))
      for (const tool of add) writer.addToList(tools, tool, at);
    return writer.finish();
  });
}
