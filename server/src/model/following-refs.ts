// A `$ref` names a place in the schema, so a change that moves that place must take the reference along.
import { unescape } from 'node:querystring';
import { isBareArguments } from '../schema/keywords.ts';
import { pathTo, subschemasOf, type Subschema } from '../schema/walk.ts';
import { fromPointer, isObject, startsWith, toPointer, type JsonObject, type Path } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import type { Change } from './change.ts';

interface LocalRef {
  /** Of the `$ref` itself. */
  path: Path;
  /** The schema that its pointer counts from. */
  base: Path;
  target: Path;
}

/** The changes to a tool, after those that keep each of its references pointing at the same schema. */
export function withRefsFollowing(tool: JsonObject, changes: readonly Change[]): readonly Change[] {
  const moves = changes.flatMap((change) => moveIn(change) ?? []);
  if (moves.length === 0) return changes;
  const follow = (path: Path): Path =>
    moves.reduce((now, { from, to }) => (startsWith(now, from) ? [...to, ...now.slice(from.length)] : now), path);

  const updates = localRefsOf(tool).flatMap(({ path, base, target }): Change[] => {
    // The root of the schema stays the root, whatever is wrapped around its members.
    const newBase = base.length === 1 ? base : follow(base);
    const pointer = toPointer(follow(target).slice(newBase.length));
    return target.length === base.length || pointer === toPointer(target.slice(base.length))
      ? []
      : [{ op: 'set', path, value: `#${encodeURI(pointer.toWellFormed()).replaceAll('#', '%23')}` }];
  });
  return [...updates, ...changes];
}

function moveIn(change: Change): { from: Path; to: Path } | undefined {
  const { path } = change;
  if (change.op === 'move') return { from: change.from, to: path };
  if (change.op === 'rename') return { from: path, to: [...path.slice(0, -1), change.key] };
  if (change.op === 'wrap') return { from: path, to: [...path, change.key ?? 0] };
  return change.op === 'unwrap' ? { from: [...path, change.key], to: path } : undefined;
}

const localRefsOf = memoize(({ input_schema: schema }: JsonObject): LocalRef[] => {
  // Arguments that have no schema around them are walked as if they had one.
  const isBare = isObject(schema) && isBareArguments(schema) && Object.values(schema).every(isObject);
  const asWritten = (path: Path): Path => (isBare ? path.toSpliced(1, 1) : path);
  return subschemasOf(isBare ? { properties: schema } : schema).flatMap((subschema) => {
    const ref = subschema.schema.$ref;
    if (typeof ref !== 'string' || !ref.startsWith('#/')) return [];
    const base = asWritten(pathTo(resourceOf(subschema)));
    const target = [...base, ...fromPointer(unescape(ref.slice(1)))];
    return { path: asWritten(pathTo(subschema, '$ref')), base, target };
  });
});

/** Below a nested `$id`, references count from there. */
function resourceOf(subschema: Subschema): Subschema {
  return subschema.parent && subschema.schema.$id === undefined ? resourceOf(subschema.parent) : subschema;
}
