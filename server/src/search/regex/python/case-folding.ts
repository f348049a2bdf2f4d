import type { CodeRange } from './syntax.ts';

const ASCII_LETTERS = Array.from({ length: 26 }, (_, index) => [0x41 + index, 0x61 + index]);
/** No cased letter lies above this. */
const LAST_CASED = 0x1e943;
let unicodeLetters: number[][] | undefined;

/**
 * Adds the other cases of the letters in the ranges. JavaScript's `i` flag cannot be limited to a group, and it tells
 * apart letters that Python does not, such as İ and i.
 */
export function withOtherCases(ranges: readonly CodeRange[], asciiOnly: boolean): CodeRange[] {
  const holds = (code: number): boolean => ranges.some(([first, last]) => first <= code && code <= last);
  const families = asciiOnly ? ASCII_LETTERS : (unicodeLetters ??= findLetterFamilies());
  const others = families.flatMap((family) => (family.some(holds) ? family.filter((code) => !holds(code)) : []));
  return [...ranges, ...others.map((code): CodeRange => [code, code])];
}

/** Letter for letter, so that offsets hold. This is how Python compares a backreference: to it, ſ is not s. */
export function toSimpleLowerCase(text: string): string {
  return text.replace(/\p{Changes_When_Lowercased}/gu, lowerLetter);
}

function lowerLetter(letter: string): string {
  return String.fromCodePoint(letter.toLowerCase().codePointAt(0)!);
}

/** To Python two letters are the same if their lower cases have the same upper case. */
function findLetterFamilies(): number[][] {
  const families = new Map<string, number[]>();
  const cased = /\p{Changes_When_Casemapped}/u;
  for (let code = 0x41; code <= LAST_CASED; code++) {
    const letter = String.fromCodePoint(code);
    if (!cased.test(letter)) continue;
    const key = lowerLetter(letter).toUpperCase();
    families.set(key, [...(families.get(key) ?? []), code]);
  }
  return [...families.values()].filter((family) => family.length > 1);
}
