import { getLocation } from 'jsonc-parser';
import type { Path } from '../catalog/json.ts';
import { parseDraft } from '../catalog/parse.ts';
import { shiftSpan } from '../edit/text-edit.ts';
import type { Json, Span } from '../protocol.ts';
import type { Document } from './document.ts';

/** What stands at an offset, in half-typed text too. */
export interface Place {
  /** `list` is between entries. */
  area: 'entry' | 'list' | 'frame';
  /** The entry, or the file without its tools, as far as it can be read. */
  root: Json | undefined;
  /** At a key, it ends with that key. */
  path: Path;
  atKey: boolean;
  /** The key or simple value there, with its quotes; empty where there is none. */
  token: Span;
  text: string;
}

/** A broken entry can run on to the end of the file. */
const MAX_READ_AHEAD = 20_000;

export function placeAt({ source }: Document, offset: number): Place {
  const { list, frame } = source;
  if (!list || offset < list.place.start || offset > list.closerAt) {
    const inFrame = source.toFrame(offset);
    return { area: 'frame', root: frame.draft, ...locate(frame.text, inFrame, offset - inFrame) };
  }
  const [index] = list.indexesIn({ start: offset, end: offset });
  const entry = source.entries[index ?? -1];
  const { start, end } = entry ? list.valueSpan(index!) : { start: offset, end: offset };
  const text = source.buffer.slice(start, Math.min(end, offset + MAX_READ_AHEAD));
  const isInside = text.startsWith('{') && offset > start && (offset < end || entry?.kind === 'broken');
  if (isInside) {
    const found = locate(text, offset - start, start);
    // A key without a colon would swallow the member after it.
    const { start: from, end: to } = shiftSpan(found.token, -start);
    const readable = found.atKey && !/^\s*:/.test(text.slice(to)) ? text.slice(0, from) + text.slice(to) : text;
    return { area: 'entry', root: entry!.slot.value ?? parseDraft(readable), ...found };
  }
  const word = /^\w*/.exec(text)![0];
  return {
    area: 'list',
    root: undefined,
    path: [],
    atKey: false,
    token: word ? { start, end: start + word.length } : { start: offset, end: offset },
    text: word,
  };
}

function locate(text: string, offset: number, base: number): Omit<Place, 'area' | 'root'> {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const touches = node && node.offset <= offset && offset <= node.offset + node.length;
  let start = touches ? node.offset : offset - /\w*$/.exec(text.slice(Math.max(0, offset - 100), offset))![0].length;
  let end = touches ? node.offset + node.length : offset;
  // An unclosed string takes the rest of its line, which is not ours to replace.
  if (text[start] === '"' && (end - start < 2 || text[end - 1] !== '"')) end = offset;
  if (text[start] !== '"' && text[start - 1] === '"' && !touches && start < offset) start--;
  return {
    path,
    atKey: isAtPropertyKey,
    token: { start: base + start, end: base + end },
    text: text.slice(start, end),
  };
}
