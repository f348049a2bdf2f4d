// Writes a change to a tool where its library takes that part.
import { isDeepStrictEqual } from 'node:util';
import { nest } from '../../../model/change.ts';
import { ALWAYS_LOAD } from '../../../model/dialect.ts';
import { valueAt, type Json, type JsonObject } from '../../../shared/json.ts';
import { quote } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import type { Dict, Member } from '../evaluation/values.ts';
import type { Options, Sighting } from '../tools/sighting.ts';
import { NOT_WRITTEN_OUT, type Writer } from './writer.ts';

export function changeTool(
  writer: Writer,
  { tool, library, options }: Sighting,
  before: JsonObject,
  after: JsonObject,
): void {
  if (library.isVerbatim) return writer.changeMembers(tool, before, after);
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, fresh] = [before[key], after[key]];
    const member = tool.members.get(key);
    const path = library.spelling[key];
    if (isDeepStrictEqual(old, fresh)) continue;
    if (member?.value.isGuess || member?.value.kind === 'unknown') throw new Obstacle(NOT_WRITTEN_OUT);

    // A name that comes from a function, or a description that a library makes up, is overridden in the options.
    const isBorrowed = member?.value.kind === 'text' && !member.value.tail && !member.written;
    if (key === 'name' && typeof fresh === 'string' && member?.value.at === member?.written?.pair.key)
      writer.rename(member, fresh);
    else if (member && fresh !== undefined && key !== '_meta' && !isBorrowed)
      writer.change(member.value, old!, fresh, member.written?.pair);
    else if (path && options) setOption(writer, options, path, key === '_meta' ? valueAt(fresh, [ALWAYS_LOAD]) : fresh);
    else
      throw new Obstacle(
        `The way in which this tool is defined has no place for ${quote(key === '_meta' ? ALWAYS_LOAD : key)}.`,
      );
  }
}

/** Without a value, takes the option out. */
function setOption(writer: Writer, options: Options, path: readonly string[], value: Json | undefined): void {
  if (options.kind === 'dict')
    return value === undefined ? removeAt(writer, options, path) : setAt(writer, options, path, value);
  if (value === undefined) throw new Obstacle(NOT_WRITTEN_OUT);
  if (options.kind === 'next argument')
    return writer.addArgument(options.call, writer.rendererAt(options.call).value(nest(path, value)));
  const { at } = options;
  const argument = writer.rendererAt(at).member('arguments', path[0]!, nest(path.slice(1), value));
  writer.add(at, { start: at.end, end: at.end, text: `(${argument})` });
}

function setAt(writer: Writer, holder: Dict, [key = '', ...rest]: readonly string[], value: Json): void {
  const member = holder.members.get(key);
  if (!member) return writer.insert(holder, key, nest(rest, value), 'description');
  if (rest.length > 0 && member.value.kind === 'dict') return setAt(writer, member.value, rest, value);
  if (member.value.kind !== 'scalar') throw new Obstacle(NOT_WRITTEN_OUT);
  writer.change(member.value, member.value.value ?? null, nest(rest, value), member.written?.pair);
}

/** An object that held nothing else goes too. */
function removeAt(writer: Writer, holder: Dict, [key = '', ...rest]: readonly string[]): void {
  const member = holder.members.get(key);
  if (member?.value.kind === 'dict' && !holdsOnly(member, rest)) removeAt(writer, member.value, rest);
  else writer.remove(member);
}

function holdsOnly({ value }: Member, [key, ...rest]: readonly string[]): boolean {
  if (key === undefined) return true;
  return value.kind === 'dict' && !value.isOpen && value.members.size === 1 && holdsOnly(value.members.get(key)!, rest);
}
