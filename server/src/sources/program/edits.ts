// From an edit to a listed tool to the same edit to its definition in code.
import { isDeepStrictEqual } from 'node:util';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import { isUnknown, writtenPath, type Entry } from '../../model/entry.ts';
import { withPrefix } from '../../model/namespace.ts';
import { asString, valueAt, type Json, type Path } from '../../shared/json.ts';
import { Obstacle } from '../../shared/refusal.ts';

const NOT_READ = 'Toolwright cannot write to the code that defines this tool. Make the change by hand.';
const PREFIXED = 'The settings put a "prefix" before the name of this tool. Rename it by hand.';
const DIFFERS =
  'The code here does not say what the program listed. Run the program again, or make the change by hand.';

/** Throws an `Obstacle` unless the code holds the very values that the edit was worked out for. */
export function toEditOfDefinition(
  edit: CatalogEdit,
  definitionOf: (entry: Entry) => Entry | undefined,
  prefix: string | undefined,
): CatalogEdit {
  const definition = 'entry' in edit ? definitionOf(edit.entry) : undefined;
  if (!definition || !('entry' in edit)) throw new Obstacle(NOT_READ);
  const { entry, changes, asWritten } = edit;
  const valueIn = (holder: Entry, path: Path): Json | undefined =>
    valueAt(holder.written, asWritten ? path : writtenPath(holder, path));
  const paths = changes.flatMap((change) => (change.op === 'move' ? [change.from, change.path] : [change.path]));
  const isAlike = (path: Path): boolean =>
    path.length > 0 && readAlike(valueIn(entry, path), valueIn(definition, path)) && !isUnknown(definition, path);
  // Otherwise the tool would be listed under another name than the one that its mentions get.
  const names = changes.flatMap(
    (change) => (change.op === 'set' && change.path[0] === 'name' && asString(change.value)) || [],
  );
  const isPrefixed = (name: string): boolean => withPrefix(prefix, name) !== name;
  if (names.length > 0 && [...names, definition.name ?? ''].some(isPrefixed)) throw new Obstacle(PREFIXED);
  if (!paths.every(isAlike)) throw new Obstacle(DIFFERS);
  return { ...edit, entry: definition };
}

/** Libraries and their versions differ in how they indent a docstring. */
export function readAlike(a: Json | undefined, b: Json | undefined): boolean {
  const squeezed = (value: Json | undefined): Json | undefined =>
    typeof value === 'string' ? value.trim().replace(/\s+/g, ' ') : value;
  return isDeepStrictEqual(squeezed(a), squeezed(b));
}
