import { parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { scanValue, skipTrivia } from './scanner.ts';

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a key in double quotes should stand here',
  ValueExpected: 'a value should stand here',
  ColonExpected: 'a colon is missing before this',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing brace is missing',
  CloseBracketExpected: 'a closing bracket is missing',
  EndOfFileExpected: 'the value has already ended',
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this string is not closed on its line',
  InvalidEscapeCharacter: 'this string has a backslash that needs doubling',
  InvalidCharacter: 'this string has a tab or another control character',
};

/** What a merge, or a paste from Python or from a web page, leaves behind. */
const HABITS: [token: RegExp, problem: string][] = [
  [/^(<{7}|={7}|>{7})/, 'this is the marker of a merge conflict'],
  [/^```/, 'this is a Markdown fence'],
  [/^(True|False|None)$/, "Python's True, False and None are written true, false and null"],
  [/^['‘’“”]/, 'a string needs straight double quotes'],
  [/^[\u00a0\u2000-\u200b\u3000]/, 'this is a non-breaking or invisible space; only plain ones may stand here'],
];

export function firstError(text: string): { offset: number; problem: string } {
  const errors: ParseError[] = [];
  // The scanner has vouched for the depth only up to where it stopped.
  parseTree(text.slice(0, scanValue(text, skipTrivia(text, 0)).end + 1000), errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return { offset: text.length, problem: 'what follows does not belong here' };
  const habit = HABITS.find(([sign]) => sign.test(text.slice(first.offset, first.offset + first.length)))?.[1];
  return {
    offset: first.offset,
    problem: habit ?? PROBLEMS[printParseErrorCode(first.error)] ?? 'this is no JSON value',
  };
}
