import { getLocation, stripComments } from 'jsonc-parser';
import type { Json } from '../../shared/json.ts';
import { shiftSpan } from '../../shared/span.ts';
import type { TextBuffer } from '../../text/buffer.ts';
import type { Cursor } from '../source.ts';
import { parseDraft } from './parse.ts';
import type { Reading } from './reading.ts';
import { scanValue, skipTrivia } from './scanner.ts';
import type { Skeleton } from './skeleton.ts';
import { SlotList } from './slot-list.ts';

/** A broken entry can run on to the end of the file. */
const MAX_READ_AHEAD = 20_000;

/** Nothing inside a comment. */
export function findCursor(skeleton: Skeleton, reading: Reading, offset: number): Cursor | undefined {
  const { lists, frame, buffer } = skeleton;
  const located = lists.find(({ place, closerAt }) => place.start <= offset && offset <= closerAt);
  const list = located ?? (lists.length === 0 ? listBegunAt(buffer, offset) : undefined);
  if (!list) {
    const inFrame = skeleton.toFrame(offset);
    return frame.hasSeveral ? undefined : placeIn('outer', frame.text, frame.value, inFrame, offset - inFrame);
  }
  const cursor = placeInList(list, buffer, offset);
  const entries = located ? reading.entriesOf(list) : [];
  const { path, layout } = list.place;
  const entry = entries[list.indexAt(offset)] ?? entries.at(-1);
  return cursor && { ...cursor, entry, list: { path, layout: layout === 'lines' ? 'single' : layout } };
}

/** A list where tools usually stand, whose first entry is still being typed. */
function listBegunAt(buffer: TextBuffer, offset: number): SlotList | undefined {
  const before = stripComments(buffer.slice(0, offset), ' ');
  const opening = /^[^]*"tools"\s*:\s*\[/.exec(before) ?? /^\s*\[/.exec(before);
  if (!opening) return undefined;
  const path = opening[0].includes('"') ? ['tools'] : [];
  const list = new SlotList(buffer, { layout: 'array', path, start: opening[0].length });
  return list.slots.length <= 1 && offset <= list.closerAt ? list : undefined;
}

function placeInList(list: SlotList, buffer: TextBuffer, offset: number): Cursor | undefined {
  const index = list.memberAt(offset);
  const { start, end } = index === undefined ? { start: offset, end: offset } : list.valueSpan(index);
  const text = buffer.slice(start, Math.min(end, offset + MAX_READ_AHEAD));
  const typed = text.slice(0, Math.max(0, offset - start));
  const word = /\w*$/.exec(typed.slice(-100))![0];
  const beforeWord = typed.slice(0, typed.length - word.length).trimEnd();
  // A word after an entry, with no comma between, was read as part of that entry.
  const scan = scanValue(beforeWord, 0);
  const followsEntry = scan.status === 'ok' && scan.end === beforeWord.length;
  if (typed.startsWith('{') && !followsEntry)
    return placeIn('entry', text, list.slots[index!]!.value, offset - start, start);

  const token = { start: offset - word.length, end: offset + /^\w*/.exec(text.slice(typed.length))![0].length };
  const gapStart = followsEntry ? start + scan.end : list.slotStart(list.indexAt(token.start + 1));
  const gap = buffer.slice(gapStart, token.start);
  if (endsInComment(gap)) return undefined;
  const commaAt = gapStart > list.place.start && skipTrivia(gap, 0) === gap.length ? gapStart : undefined;
  const following = firstCharacter(buffer.slice(token.end, token.end + MAX_READ_AHEAD));
  return { area: 'list', following, root: undefined, path: [], atKey: false, token, text: word, commaAt };
}

/** `text` starts at `base` in the document, and `value` is its value unless it is half typed. */
function placeIn(
  area: Cursor['area'],
  text: string,
  value: Json | undefined,
  offset: number,
  base: number,
): Cursor | undefined {
  if (endsInComment(text.slice(0, offset))) return undefined;
  const found = locate(text, offset, base);
  // A key without a colon would swallow the member after it.
  const { start, end } = shiftSpan(found.token, -base);
  const readable = found.atKey && !/^\s*:/.test(text.slice(end)) ? text.slice(0, start) + text.slice(end) : text;
  return { area, root: value ?? parseDraft(readable), following: firstCharacter(text.slice(end)), ...found };
}

function firstCharacter(text: string): string | undefined {
  return text[skipTrivia(text, 0)];
}

/** What is typed next would be part of the comment. */
function endsInComment(text: string): boolean {
  // Only a block comment reaches over lines, and a request's history can be megabytes.
  const relevant = text.includes('/*') ? text : text.slice(text.lastIndexOf('\n') + 1);
  return relevant.includes('/') && stripComments(`${relevant}x`, ' ').endsWith(' ');
}

function locate(text: string, offset: number, base: number): Omit<Cursor, 'area' | 'root' | 'following'> {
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
