// The brackets and the indentation of each line, found without the parser.
import type { Span } from '../../../shared/span.ts';
import { lineStart } from '../../../text/lines.ts';

/** With the further lines of any string that starts on it, and without comments at its ends. */
export interface Line extends Span {
  indent: number;
  /** In their order. A quote that is never closed counts as a bracket that nothing matches. */
  brackets: string;
}

/** Matches, in this order of groups: a comment, a string that may hold line breaks, any other literal. */
export type Tokens = RegExp;

export const OPEN_QUOTE = '"';

const SHORT_STRING = String.raw`"(?:[^"\\\n]|\\\r?[^])*"|'(?:[^'\\\n]|\\\r?[^])*'`;
const REGEX = String.raw`/(?<=(?:[=(,:[!&|?>]|return)\s{0,40}/)(?:[^/[\\\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/`;

function template(depth: number): string {
  const substitution = depth === 0 ? '' : String.raw`|\$\{${code(depth - 1)}\}`;
  return String.raw`\x60(?:[^\x60\\$]|\\[^]|\$(?!\{)${substitution})*\x60`;
}

function code(depth: number): string {
  const nested = depth === 0 ? '' : String.raw`|\{${code(depth - 1)}\}`;
  return String.raw`(?:[^\x60{}]|${template(depth)}${nested})*`;
}

function tokens(comment: string, longString: string, literal: string): Tokens {
  return new RegExp(String.raw`(${comment})|(${longString})|(${literal})|"""|'''|[\w \t.,:]*[\w.,:]|\S|\n`, 'g');
}

export const SCRIPT_TOKENS = tokens(String.raw`//.*|/\*[^]*?\*/`, template(3), `${SHORT_STRING}|${REGEX}`);
export const PYTHON_TOKENS = tokens(
  '#.*',
  String.raw`"""(?:[^\\]|\\[^])*?"""|'''(?:[^\\]|\\[^])*?'''`,
  `(?!"""|''')(?:${SHORT_STRING})`,
);

const CAN_FOLLOW_STRING = /^[ \t]*(?:[,;:.)\]}+%?#]|\/\/|(?:as|satisfies|if|else)\b|\r?\n|$)/;
const EXPECTS_STRING = /(?:[:=(,]|\breturn)\s*(?:[rf]{0,2}|dedent)(?:`|"""|''')$/;

export function readLines(text: string, pattern: Tokens): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    const [token, comment, longString, literal] = found;
    if (token === '\n') line = undefined;
    if (token === '\n' || comment) continue;
    const start = found.index + token.length - token.trimStart().length;
    if (!line) lines.push((line = { start, end: start, indent: start - lineStart(text, start), brackets: '' }));

    const isRunaway = longString?.includes('\n') && endsAtAnotherStart(text, pattern.lastIndex);
    if (isRunaway || (!longString && !literal && /^['"`]/.test(token))) {
      line.brackets += OPEN_QUOTE;
      pattern.lastIndex = start + text.slice(start, start + 2000).search(/\r?\n|$/);
    } else if ('()[]{}'.includes(token)) {
      line.brackets += token;
    }
    line.end = pattern.lastIndex;
  }
  return lines;
}

/** A string that is not closed runs on to the quote that opens the next one. */
function endsAtAnotherStart(text: string, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, end - 80), end), text.slice(end, end + 80)];
  return !CAN_FOLLOW_STRING.test(after) || (/^[ \t]*\r?\n/.test(after) && EXPECTS_STRING.test(before));
}
