import { GROUP_KEYS } from '../../model/entry.ts';
import { isObject, type Json, type Path } from '../../shared/json.ts';
import { mayHoldTools } from '../data/places.ts';
import { isSurelyTool, SAMPLED_ENTRIES, vouchesForList } from '../data/recognition.ts';
import { countKeys, parseValue } from './parse.ts';
import { scanKey, scanValue, skipTrivia } from './scanner.ts';

/** `lines` is JSON Lines, and also one tool alone. */
export type SlotLayout = 'array' | 'map' | 'lines';

/**
 * One member of the list, with the white space and comma before it. Offsets count from its own start, and reading it
 * looks at nothing before that start, so it stays valid wherever an edit elsewhere moves it.
 */
export interface Slot {
  length: number;
  /** How far reading it looked. An edit within this reach can change it. */
  reach: number;
  hasComma: boolean;
  /** Where the member starts, which in a map is at its key. */
  memberAt: number;
  valueAt: number;
  key: string | undefined;
  /** Absent while it is half typed. */
  value: Json | undefined;
  /** What a half-typed one seems to be. A `group` holds a list of tools. */
  seems: 'tool' | 'group' | undefined;
  tooDeep: boolean;
  hasDuplicateKeys: boolean;
  trailingComma: number | undefined;
}

export interface ListEnd {
  /** From the end of the last slot to the closing bracket, or to the end of the text. */
  distance: number;
  reach: number;
  trailingComma: number | undefined;
}

const CLOSER = { array: ']', map: '}', lines: undefined };
/** Telling a comment from a slash takes a second character. */
const PEEK = 2;

export function readSlot(text: string, start: number, layout: SlotLayout): Slot | ListEnd {
  const first = skipTrivia(text, start);
  const hasComma = text[first] === ',';
  const memberAt = hasComma ? skipTrivia(text, first + 1) : first;
  if (memberAt >= text.length || text[memberAt] === CLOSER[layout]) {
    return {
      distance: memberAt - start,
      reach: memberAt - start + PEEK,
      trailingComma: hasComma ? first - start : undefined,
    };
  }

  const member = layout === 'map' ? scanKey(text, memberAt) : undefined;
  const keyed = !member || member.key !== undefined;
  const valueAt = member && keyed ? member.next : memberAt;
  const scan = scanValue(text, valueAt);
  const follower = checkFollower(text, scan.end, layout);
  const value = keyed && scan.status === 'ok' && follower.fits ? parseValue(text.slice(valueAt, scan.end)) : undefined;
  const extent = value === undefined ? recover(text, start, memberAt, valueAt, layout) : { end: scan.end, reach: 0 };
  return {
    length: extent.end - start,
    reach: Math.max(extent.reach, follower.reach, member?.next ?? 0) - start + PEEK,
    hasComma,
    memberAt: memberAt - start,
    valueAt: valueAt - start,
    key: member?.key,
    value,
    seems: value === undefined ? guessKind(text.slice(memberAt, extent.end)) : undefined,
    tooDeep: scan.status === 'too-deep',
    hasDuplicateKeys: value !== undefined && countKeys(value) < scan.keys,
    trailingComma: scan.trailingComma === undefined ? undefined : scan.trailingComma - start,
  };
}

const FIRST_SIGN = new RegExp(
  `(?<group>"(?:${GROUP_KEYS.join('|')})"\\s*:\\s*\\[)|"(?:input_schema|inputSchema)"\\s*:|"parameters"\\s*:\\s*\\{\\s*"type"\\s*:\\s*"object"|"tool_search_tool_`,
);

function guessKind(text: string): Slot['seems'] {
  const sign = FIRST_SIGN.exec(text);
  return sign ? (sign.groups!.group ? 'group' : 'tool') : undefined;
}

/** Whether the first slots of a list show that it is one of tools. */
export function showTools(slots: Iterable<Slot>, listPath: Path): boolean {
  let count = 0;
  for (const slot of slots) {
    if (slot.seems === 'group' || count++ === SAMPLED_ENTRIES) break;
    if (slot.seems === 'tool' ? mayHoldTools([slot.key ?? '']) : vouchesForList(slot, listPath)) return true;
  }
  return false;
}

export function* slotsFrom(text: string, start: number, layout: SlotLayout): Generator<Slot> {
  for (let at = start; ;) {
    const slot = readSlot(text, at, layout);
    if ('distance' in slot) return;
    yield slot;
    at += slot.length;
  }
}

/** A surplus brace ends an entry early, and only what follows shows that it is not whole. */
function checkFollower(text: string, end: number, layout: SlotLayout): { fits: boolean; reach: number } {
  const next = skipTrivia(text, end);
  if (text[next] !== ',') {
    const opener = layout === 'map' ? '"' : '{';
    return { fits: next >= text.length || text[next] === CLOSER[layout] || text[next] === opener, reach: next };
  }
  if (layout === 'map') return { fits: true, reach: next };
  const following = scanKey(text, skipTrivia(text, next + 1));
  return { fits: following.key === undefined, reach: following.next };
}

const LANDMARK = /\{|\n[ \t]*[\]}]/g;
const KEY_BEFORE = /"[^"\r\n]*"\s*:\s*$/;

/**
 * Finds where a broken member ends. Its own quotes and braces cannot be trusted, so it runs up to the next intact tool,
 * or to a closing bracket that is indented less than it is.
 */
function recover(
  text: string,
  start: number,
  memberAt: number,
  valueAt: number,
  layout: SlotLayout,
): { end: number; reach: number } {
  const indent = indentBefore(text, start, memberAt);
  let reach = valueAt;
  LANDMARK.lastIndex = valueAt + 1;
  for (let found = LANDMARK.exec(text); found; found = LANDMARK.exec(text)) {
    reach = Math.max(reach, LANDMARK.lastIndex);
    if (found[0] !== '{') {
      if (found[0].at(-1) !== CLOSER[layout] || found[0].length - 2 >= indent) continue;
      const next = skipTrivia(text, LANDMARK.lastIndex);
      reach = Math.max(reach, next);
      const nextIndent = indentBefore(text, found.index, next);
      const closesParent = text[next] === '}' && nextIndent >= 0 && nextIndent < indent;
      if (next === text.length || text[next] === ',' || closesParent)
        return { end: trimSeparator(text, memberAt, found.index), reach };
      continue;
    }
    const candidateAt = layout === 'map' ? keyBefore(text, valueAt + 1, found.index) : found.index;
    if (candidateAt === undefined) continue;
    const end = trimSeparator(text, memberAt, candidateAt);
    if (text[end - 1] === ':' && !/[,\n]/.test(text.slice(end, candidateAt))) continue;

    const scan = scanValue(text, found.index);
    reach = Math.max(reach, scan.end);
    const value = scan.status === 'ok' ? parseValue(text.slice(found.index, scan.end)) : undefined;
    if (value === undefined) continue;
    const isPeer =
      indent > 0 &&
      indentBefore(text, end, candidateAt) === indent &&
      isObject(value) &&
      'name' in value &&
      'description' in value;
    // Without a name it may be the rest of the broken entry, behind a surplus brace.
    const isWhole = layout === 'map' || !isObject(value) || value.input_schema === undefined || 'name' in value;
    if (isPeer || (isWhole && isSurelyTool(value, layout === 'map'))) return { end, reach };
    LANDMARK.lastIndex = scan.end;
  }
  return { end: text.length, reach: text.length };
}

/** -1 unless the offset is the first on its line. */
function indentBefore(text: string, from: number, offset: number): number {
  let at = offset;
  while (at > from && (text[at - 1] === ' ' || text[at - 1] === '\t')) at--;
  return at > from && text[at - 1] === '\n' ? offset - at : -1;
}

function keyBefore(text: string, from: number, brace: number): number | undefined {
  const before = text.slice(Math.max(from, brace - 200), brace);
  const found = KEY_BEFORE.exec(before);
  return found ? brace - found[0].length : undefined;
}

/** Leaves the comma and the white space before `offset` to the next slot. */
function trimSeparator(text: string, memberAt: number, offset: number): number {
  let end = offset;
  while (end > memberAt + 1 && text.charCodeAt(end - 1) <= 0x20) end--;
  return end > memberAt + 1 && text[end - 1] === ',' ? end - 1 : end;
}
