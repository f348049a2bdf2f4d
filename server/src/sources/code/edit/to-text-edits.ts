import { applyChange } from '../../../model/apply-change.ts';
import { changesAsWritten, moveByValue, type CatalogEdit, type EntryEdit } from '../../../model/catalog-edit.ts';
import { mapPaths } from '../../../model/change.ts';
import { nameOf, type Entry } from '../../../model/entry.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { asObject, startsWith, type Json } from '../../../shared/json.ts';
import { quote } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { sortEdits, type TextEdit } from '../../../text/edits.ts';
import { get } from '../evaluation/values.ts';
import type { PackageReading } from '../package-reading.ts';
import type { Node } from '../syntax.ts';
import { changeTool } from './change-tool.ts';
import { usersOf } from './sharing.ts';
import { Writer } from './writer.ts';

const MOVING = new Set(['move', 'wrap', 'unwrap']);

/** For edits to the tools in code. Throws an `Obstacle` if one cannot be written exactly. */
export function toCodeEdits(reading: PackageReading, edits: readonly CatalogEdit[]): TextEdit[] {
  const ofEntries = edits.flatMap((edit) => ('move' in edit ? moveByValue(edit) : 'entry' in edit ? edit : []));
  const made = [
    ...[...groupBy(ofEntries, ({ entry }) => entry)].flatMap(([entry, all]) => editEntry(reading, entry, all)),
    ...editRequests(reading, edits),
  ];
  // A tool that several requests send gets the same edit from each.
  const distinct = [...new Map(made.map((edit) => [JSON.stringify(edit), edit])).values()];
  return [...groupBy(distinct, ({ file }) => file).values()].flatMap((inFile) => {
    const sorted = sortEdits(inFile);
    if (sorted.some((edit, index) => edit.start < (sorted[index - 1]?.end ?? 0)))
      throw new Obstacle('Two of the changes touch the same code.');
    return sorted;
  });
}

function writerFor(reading: PackageReading, at: Node, entry?: Entry): Writer {
  return new Writer(reading.notationAt(at), (node) => {
    if (!reading.isOurs(node)) throw new Obstacle('That part is defined in another package.');
    const other =
      entry &&
      usersOf(reading, node).find((user) => user !== entry && (user.name === undefined || user.name !== entry.name));
    if (other) throw new Obstacle(`That part is shared with ${nameOf(other)}.`);
  });
}

function editEntry(reading: PackageReading, entry: Entry, edits: readonly EntryEdit[]): TextEdit[] {
  const { sighting } = reading.definitionOf(entry)!;
  const changes = edits.flatMap(changesAsWritten);
  const before = asObject(entry.written)!;
  const after = asObject(changes.reduce<Json>(applyChange, before)) ?? {};
  if (entry.name !== undefined && after.name !== entry.name)
    requireSoleMention(reading, entry.name, get(sighting.tool, 'name')?.at);
  const writer = writerFor(reading, sighting.site, entry);
  writer.isMoving = changes.some(({ op }) => MOVING.has(op));
  changeTool(writer, sighting, before, after);
  return writer.finish();
}

/** Code that dispatches on the name, as in `case "old_name":`, would stop working. */
function requireSoleMention(reading: PackageReading, name: string, definition: Node | undefined): void {
  const quoted = ['"', "'", '`'].map((mark) => mark + name + mark);
  const choices = reading.requests.map(({ envelope }) => get(envelope, 'tool_choice', 'name')?.at);
  for (const file of reading.files) {
    const known = [definition, ...choices].flatMap((node) => (node?.file === file ? node.start : []));
    for (const spelling of quoted)
      for (let at = file.text.indexOf(spelling); at >= 0; at = file.text.indexOf(spelling, at + 1))
        if (!known.includes(at))
          throw new Obstacle(
            `The code has ${quote(name)} in another place too, on line ${file.text.slice(0, at).split('\n').length} of ${reading.shortPath(file.path)}. Rename it by hand.`,
          );
  }
}

function editRequests(reading: PackageReading, edits: readonly CatalogEdit[]): TextEdit[] {
  const additions = edits.filter((edit) => 'add' in edit);
  const changes = edits.flatMap((edit) => ('file' in edit ? edit.file : []));
  if (additions.some(({ list }) => !reading.requests.some((request) => request.list === list)))
    throw new Obstacle('Toolwright sees no request that sends these tools, so it cannot add to their list.');

  return reading.requests.flatMap(({ body, envelope, list, path, value }) => {
    const own = changes
      .filter((change) => startsWith(change.path, path))
      .map((change) => mapPaths(change, (whole) => whole.slice(path.length)));
    const tools = get(body, 'tools');
    const writer = writerFor(reading, body.at);
    writer.changeMembers(envelope, value, asObject(own.reduce<Json>(applyChange, value))!);
    for (const { add, at } of additions.filter((addition) => addition.list === list))
      for (const tool of add) if (tools?.kind === 'list') writer.addToList(tools, tool, at);
    return writer.finish();
  });
}
