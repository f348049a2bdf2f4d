import { getLocation, stripComments } from 'jsonc-parser';
import type { Path } from '../catalog/json.ts';
import { parseDraft } from '../catalog/parse.ts';
import { scanValue, skipTrivia } from '../catalog/scanner.ts';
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
  /** In the list, the end of the entry before, if no comma follows it. */
  commaAt?: number | undefined;
}

/** A broken entry can run on to the end of the file. */
const MAX_READ_AHEAD = 20_000;

/** Nothing inside a comment. */
export function placeAt({ source }: Document, offset: number): Place | undefined {
  const { list, frame } = source;
  if (!list || offset < list.place.start || offset > list.closerAt) {
    const inFrame = source.toFrame(offset);
    return placeIn('frame', frame.text, frame.value, inFrame, offset - inFrame);
  }
  const [index] = list.indexesIn({ start: offset, end: offset });
  const entry = source.entries[index ?? -1];
  const { start, end } = entry ? list.valueSpan(index!) : { start: offset, end: offset };
  const text = source.buffer.slice(start, Math.min(end, offset + MAX_READ_AHEAD));
  const typed = text.slice(0, Math.max(0, offset - start));
  const word = /\w*$/.exec(typed.slice(-100))![0];
  const beforeWord = typed.slice(0, typed.length - word.length).trimEnd();
  // A word after an entry, with no comma between, was read as part of that entry.
  const scan = scanValue(beforeWord, 0);
  const followsEntry = scan.status === 'ok' && scan.end === beforeWord.length;
  if (typed.startsWith('{') && !followsEntry) return placeIn('entry', text, entry!.slot.value, offset - start, start);

  const token = { start: offset - word.length, end: offset + /^\w*/.exec(text.slice(typed.length))![0].length };
  const gapStart = followsEntry ? start + scan.end : list.slotStart(list.indexAt(token.start + 1));
  const gap = source.buffer.slice(gapStart, token.start);
  if (endsInComment(gap)) return undefined;
  const commaAt = gapStart > list.place.start && skipTrivia(gap, 0) === gap.length ? gapStart : undefined;
  return { area: 'list', root: undefined, path: [], atKey: false, token, text: word, commaAt };
}

/** `text` starts at `base` in the document, and `value` is its value unless it is half typed. */
function placeIn(
  area: Place['area'],
  text: string,
  value: Json | undefined,
  offset: number,
  base: number,
): Place | undefined {
  if (endsInComment(text.slice(0, offset))) return undefined;
  const found = locate(text, offset, base);
  // A key without a colon would swallow the member after it.
  const { start, end } = shiftSpan(found.token, -base);
  const readable = found.atKey && !/^\s*:/.test(text.slice(end)) ? text.slice(0, start) + text.slice(end) : text;
  return { area, root: value ?? parseDraft(readable), ...found };
}

/** What is typed next would be part of the comment. */
function endsInComment(text: string): boolean {
  // Only a block comment reaches over lines, and a request's history can be megabytes.
  const relevant = text.includes('/*') ? text : text.slice(text.lastIndexOf('\n') + 1);
  return relevant.includes('/') && stripComments(`${relevant}x`, ' ').endsWith(' ');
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
