import { toPointer, type Json, type Path } from '../shared/json.ts';
import { quote } from '../shared/prose.ts';
import { Obstacle } from '../shared/refusal.ts';

/** An edit in terms of JSON values. One that is about a value that is not there does nothing. */
export type Change =
  /** Creates what is missing on the path. A new key goes last, or after the key `after`. */
  | { op: 'set'; path: Path; value: Json; after?: string }
  /** A single value that stands where the list belongs becomes its first item. */
  | { op: 'append'; path: Path; value: Json; more?: readonly Json[] }
  /** Adds items to a list, before the one at the index `at`. */
  | { op: 'insert'; path: Path; at: number; values: readonly Json[] }
  /** Puts the items of a list in the order of these indices, each as it is written and with its comments. */
  | { op: 'reorder'; path: Path; order: readonly number[] }
  /** Adds to the end of a string, after a space. A path among the parts stands for that value as it is written. */
  | { op: 'extend'; path: Path; parts: readonly (string | Path)[]; after?: string }
  /** Changes a few words of a string. The rest stays as it is written, where the source can tell which part that is. */
  | { op: 'reword'; path: Path; value: string }
  /** Takes a value to `path` as it is written, with its comments and the digits of its numbers. */
  | { op: 'move'; from: Path; path: Path }
  | { op: 'remove'; path: Path }
  /** Removes many members of an object or items of a list, at the cost of removing one. */
  | { op: 'prune'; path: Path; keys: readonly (string | number)[] }
  | { op: 'rename'; path: Path; key: string }
  /** Makes a value the only item of a list or, with a key, the only member of an object. */
  | { op: 'wrap'; path: Path; key?: string }
  /** Replaces an object by one of its members. */
  | { op: 'unwrap'; path: Path; key: string };

export function mapPaths(change: Change, map: (path: Path) => Path): Change {
  const path = map(change.path);
  if (change.op === 'move') return { ...change, path, from: map(change.from) };
  if (change.op !== 'extend') return { ...change, path };
  return { ...change, path, parts: change.parts.map((part) => (typeof part === 'string' ? part : map(part))) };
}

/**
 * Splits changes by the list item that they work in, with paths from there, so that a writer need not read a long list
 * again for each. Nothing unless each change stays inside an item.
 */
export function splitByItem(changes: readonly Change[]): { item: Path; changes: Change[] }[] | undefined {
  const parts = new Map<string, { item: Path; changes: Change[] }>();
  for (const change of changes) {
    const { op, path } = change;
    const depth = path.findIndex((step) => typeof step === 'number') + 1;
    if (depth === 0 || depth === path.length || op === 'move' || op === 'extend') return undefined;
    const item = path.slice(0, depth);
    const part = parts.get(toPointer(item)) ?? { item, changes: [] };
    part.changes.push({ ...change, path: path.slice(depth) });
    parts.set(toPointer(item), part);
  }
  return [...parts.values()];
}

/** Why a change cannot be made, in the same words for every source. */
export const OBSTACLES = {
  notAnObject: (holder: string | number | undefined, key: string | number): Obstacle =>
    new Obstacle(`${holder === undefined ? 'It' : quote(holder)} is not an object, so it cannot take ${quote(key)}.`),
  notAString: (key: string | number | undefined): Obstacle =>
    new Obstacle(`${quote(key)} is not a string, so nothing can be added to it.`),
  keyTaken: (key: string): Obstacle => new Obstacle(`There is a key named ${quote(key)} already.`),
};

/** The objects that lead along a path to a value. */
export function nest(path: Path, value: Json): Json {
  return path.reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
}
