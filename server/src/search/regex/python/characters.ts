// Escapes that stand for one character, and the sets in square brackets.
import type { Cursor } from './cursor.ts';
import { PatternError, Untranslatable, type Category, type CodeRange, type Flags, type RegexNode } from './syntax.ts';

const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const HEX_LENGTHS: Record<string, number> = { x: 2, u: 4, U: 8 };
export const OCTAL = /[0-7]/;

export function isCategory(letter: string): letter is Category {
  return /^[dsw]$/i.test(letter);
}

/** `letter` follows a backslash that stands at `start`, and the cursor is past both. */
export function readEscapedCharacter(cursor: Cursor, letter: string, start: number): number {
  const control = CONTROLS[letter];
  if (control !== undefined) return control;
  const hexLength = HEX_LENGTHS[letter];
  if (hexLength !== undefined) {
    const digits = cursor.takeWhile(/[\da-f]/i, hexLength);
    if (digits.length < hexLength) throw new PatternError(`incomplete escape \\${letter}${digits}`, start);
    const code = Number.parseInt(digits, 16);
    if (code > 0x10ffff) throw new PatternError(`bad escape \\${letter}${digits}`, start);
    return code;
  }
  if (letter === 'N') {
    if (!cursor.takeIf('{')) throw new PatternError('missing {', cursor.position);
    cursor.takeName('}', 'character name');
    throw new Untranslatable('a character given by its name, as \\N{…}');
  }
  if (OCTAL.test(letter)) return octalValue(letter + cursor.takeWhile(OCTAL, 2), start);
  if (/[a-zA-Z\d]/.test(letter)) throw new PatternError(`bad escape \\${letter}`, start);
  return letter.codePointAt(0)!;
}

export function octalValue(digits: string, start: number): number {
  const code = Number.parseInt(digits, 8);
  if (code > 0o377) throw new PatternError(`octal escape value \\${digits} outside of range 0-0o377`, start);
  return code;
}

/** The cursor is past the opening bracket. */
export function readSet(cursor: Cursor, flags: Flags): RegexNode {
  const start = cursor.position - 1;
  const negated = cursor.takeIf('^');
  const ranges: CodeRange[] = [];
  const categories: Category[] = [];
  const take = (): string => cursor.takeOr('unterminated character set', start);
  const add = (item: number | Category): unknown =>
    typeof item === 'number' ? ranges.push([item, item]) : categories.push(item);

  for (let token = take(); token !== ']' || ranges.length + categories.length === 0; token = take()) {
    const first = readSetItem(cursor, token);
    if (!cursor.takeIf('-')) {
      add(first);
      continue;
    }
    const lastToken = take();
    if (lastToken === ']') {
      add(first);
      add(0x2d);
      break;
    }
    const last = readSetItem(cursor, lastToken);
    if (typeof first !== 'number' || typeof last !== 'number' || last < first) {
      const written = `${token}-${lastToken}`;
      throw new PatternError(`bad character range ${written}`, cursor.position - Array.from(written).length);
    }
    ranges.push([first, last]);
  }
  return { kind: 'set', ranges, categories, negated, flags };
}

function readSetItem(cursor: Cursor, token: string): number | Category {
  if (token[0] !== '\\') return token.codePointAt(0)!;
  const letter = token.slice(1);
  return isCategory(letter) ? letter : readEscapedCharacter(cursor, letter, cursor.position - 2);
}
