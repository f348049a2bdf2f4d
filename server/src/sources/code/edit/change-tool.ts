// Writes a change to a tool where its library takes that part.
import { isDeepStrictEqual } from 'node:util';
import { applyChange } from '../../../model/apply-change.ts';
import { ALWAYS_LOAD } from '../../../model/dialect.ts';
import { asObject, valueAt, type Json, type JsonObject } from '../../../shared/json.ts';
import { quote } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { isInDoubt, type Dict, type Member, type Value } from '../evaluation/values.ts';
import type { Options, Sighting } from '../tools/sighting.ts';
import { NOT_WRITTEN_OUT, type Writer } from './writer.ts';

/** An option of a library. Without a value, it is taken out. */
interface Setting {
  path: readonly string[];
  value: Json | undefined;
}

export function changeTool(
  writer: Writer,
  { tool, library, options }: Sighting,
  before: JsonObject,
  after: JsonObject,
): void {
  if (library.isVerbatim) return writer.changeMembers(tool, before, after);
  const settings: Setting[] = [];
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, fresh] = [before[key], after[key]];
    const member = tool.members.get(key);
    const path = library.spelling[key];
    if (isDeepStrictEqual(old, fresh)) continue;
    if (member?.value.isGuess || member?.value.kind === 'unknown') throw new Obstacle(NOT_WRITTEN_OUT);

    if (key === 'name' && typeof fresh === 'string' && member && isOwnKey(member)) writer.rename(member, fresh);
    else if (member && fresh !== undefined && key !== '_meta' && !isBorrowed(member))
      writer.change(member.value, old!, fresh, member.written?.pair);
    else if (path && options) settings.push({ path, value: key === '_meta' ? valueAt(fresh, [ALWAYS_LOAD]) : fresh });
    else
      throw new Obstacle(
        `The way in which this tool is defined has no place for ${quote(key === '_meta' ? ALWAYS_LOAD : key)}.`,
      );
  }
  if (options && settings.length > 0) setOptions(writer, options, settings);
}

/** Whether a tool has its name from the key that it stands under. */
export function isOwnKey({ value, written }: Member): boolean {
  return value.at === written?.pair.key;
}

/** A name that comes from a function, or a description that a library makes up, is overridden in the options. */
function isBorrowed({ value, written }: Member): boolean {
  return value.kind === 'text' && !value.tail && !value.from && !written;
}

function setOptions(writer: Writer, options: Options, settings: readonly Setting[]): void {
  if (options.kind === 'dict') return setIn(writer, options, settings);
  const value = asObject(combined(settings));
  if (!value) throw new Obstacle(NOT_WRITTEN_OUT);
  if (options.kind === 'next argument') return writer.addArgument(options.call, value);
  const { at } = options;
  const named = Object.entries(value).map(([key, each]) => writer.rendererAt(at).member('arguments', key, each!));
  writer.add(at, { start: at.end, end: at.end, text: `(${named.join(', ')})` });
}

/** An object that is left with nothing goes too. */
function setIn(writer: Writer, holder: Dict, settings: readonly Setting[]): void {
  for (const [key, inner] of byFirstKey(settings)) {
    const member = holder.members.get(key);
    const value = combined(inner);
    if (value === undefined && (!member || isEmptiedBy(member.value, inner))) writer.remove(member);
    else if (!member) writer.insert(holder, key, value!, 'description');
    else if (member.value.kind === 'dict' && inner[0]!.path.length > 0) setIn(writer, member.value, inner);
    else if (member.value.kind === 'scalar' && value !== undefined)
      writer.overwrite(member.value, value, member.written?.pair);
    else throw new Obstacle(NOT_WRITTEN_OUT);
  }
}

function isEmptiedBy(value: Value, removals: readonly Setting[]): boolean {
  if (removals.some(({ path }) => path.length === 0)) return true;
  if (value.kind !== 'dict' || isInDoubt(value)) return false;
  const byKey = byFirstKey(removals);
  return [...value.members].every(([key, member]) => isEmptiedBy(member.value, byKey.get(key) ?? []) && byKey.has(key));
}

function byFirstKey(settings: readonly Setting[]): Map<string, Setting[]> {
  return new Map(
    Array.from(
      Map.groupBy(settings, ({ path }) => path[0]!),
      ([key, all]) => [key, all.map(({ path, value }) => ({ path: path.slice(1), value }))],
    ),
  );
}

/** Nothing if all are taken out. */
function combined(settings: readonly Setting[]): Json | undefined {
  return settings.reduce<Json | undefined>(
    (sum, { path, value }) => (value === undefined ? sum : applyChange(sum ?? null, { op: 'set', path, value })),
    undefined,
  );
}
