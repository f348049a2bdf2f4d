// Finds where JSON values end without building them. It checks the order of tokens, so a stray quote or brace stops
// it within a few tokens; what is inside strings and numbers is left to the parser.
import { MAX_DEPTH } from '../../shared/files.ts';
import { lineEnd } from '../../text/lines.ts';

export interface Scan {
  status: 'ok' | 'broken' | 'too-deep';
  /** After the value, or where it went wrong. */
  end: number;
  /** How many keys it has at all depths. More than the parsed value has means duplicates. */
  keys: number;
  /** The offset of the first comma that nothing follows. */
  trailingComma: number | undefined;
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const SLASH = 0x2f;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const SPACE = 0x20;
const BOM = 0xfeff;

const WANT_VALUE = 0;
const WANT_KEY = 1;
const WANT_COLON = 2;
const WANT_COMMA = 3;

const LITERAL = /[\w.+-]+/y;
const closers = new Uint8Array(MAX_DEPTH + 1);

export function scanValue(text: string, start: number): Scan {
  const scan: Scan = { status: 'broken', end: start, keys: 0, trailingComma: undefined };
  let at = start;
  let depth = 0;
  let want = WANT_VALUE;
  let comma = -1;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code <= SPACE) {
      at++;
      continue;
    }
    if (code === QUOTE) {
      if (want > WANT_KEY) break;
      at = stringEnd(text, at);
      if (at > text.length) break;
      want = want === WANT_KEY ? WANT_COLON : WANT_COMMA;
    } else if (code === COLON) {
      if (want !== WANT_COLON) break;
      scan.keys++;
      at++;
      want = WANT_VALUE;
    } else if (code === COMMA) {
      if (want !== WANT_COMMA) break;
      comma = at++;
      want = closers[depth] === CLOSE_BRACE ? WANT_KEY : WANT_VALUE;
      continue;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      if (want !== WANT_VALUE) break;
      if (depth === MAX_DEPTH) {
        scan.status = 'too-deep';
        break;
      }
      closers[++depth] = code === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
      at++;
      want = code === OPEN_BRACE ? WANT_KEY : WANT_VALUE;
    } else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      const inMember = want === WANT_COLON || (want === WANT_VALUE && code === CLOSE_BRACE);
      if (depth === 0 || closers[depth] !== code || inMember) break;
      if (comma >= 0) scan.trailingComma ??= comma;
      depth--;
      at++;
      want = WANT_COMMA;
    } else if (code === SLASH) {
      const next = skipTrivia(text, at);
      if (next === at) break;
      at = next;
      continue;
    } else {
      LITERAL.lastIndex = at;
      if (want !== WANT_VALUE || !LITERAL.test(text)) break;
      at = LITERAL.lastIndex;
      want = WANT_COMMA;
    }
    comma = -1;
    if (depth === 0) {
      scan.status = 'ok';
      break;
    }
  }
  scan.end = Math.min(at, text.length);
  return scan;
}

/** The offset after the closing quote, or one past the end of the text if there is none. */
export function stringEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at + 1;
  }
  return text.length + 1;
}

/** The first offset from `start` on that is neither white space nor in a comment. */
export function skipTrivia(text: string, start: number): number {
  let at = start;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code <= SPACE || code === BOM) at++;
    else if (code !== SLASH) break;
    else if (text[at + 1] === '/') at = lineEnd(text, at);
    else if (text[at + 1] === '*') {
      const close = text.indexOf('*/', at + 2);
      at = close < 0 ? text.length : close + 2;
    } else break;
  }
  return at;
}

export interface KeyScan {
  /** Absent where no `"key":` stands. */
  key: string | undefined;
  keyEnd: number;
  /** Where the value starts, or how far the scan looked. */
  next: number;
}

export function scanKey(text: string, start: number): KeyScan {
  if (text.charCodeAt(start) !== QUOTE) return { key: undefined, keyEnd: start, next: start };
  const keyEnd = stringEnd(text, start);
  const colon = skipTrivia(text, keyEnd);
  if (text.charCodeAt(colon) !== COLON) return { key: undefined, keyEnd, next: colon };
  return { key: decodeKey(text.slice(start, keyEnd)), keyEnd, next: skipTrivia(text, colon + 1) };
}

/** Parsing also copies the key: a slice would keep the whole text alive. */
function decodeKey(quoted: string): string | undefined {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    return undefined;
  }
}
