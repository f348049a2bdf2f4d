// Without its comma, the parser takes an item for a part of its neighbour.
import type { Span } from '../../../shared/span.ts';
import type { TextEdit } from '../../../text/edits.ts';
import type { Line } from './lines.ts';

const ENDS_VALUE = /[\w)\]}'"`]/;
const STARTS_VALUE = /^(?:\{|\(.*=>|(?!(?:for|if|else|and|or|not|in|is|as|satisfies|instanceof)\b)\w)/;
/** By the bracket around it. */
const STARTS_ITEM: Record<string, RegExp> = {
  '[': STARTS_VALUE,
  '(': STARTS_VALUE,
  '{': /^(?!default\b)['"]?[\w-]+['"]?:/,
};

/** Edits that write a comma into the margin of each item that lacks one before it, where the parser has a fault. */
export function findMissingCommas(text: string, lines: readonly Line[], faults: readonly Span[]): TextEdit[] {
  const open: string[] = [];
  return lines.flatMap((line, index): TextEdit[] => {
    for (const bracket of line.brackets) {
      if ('([{'.includes(bracket)) open.push(bracket);
      else open.pop();
    }
    const next = lines[index + 1];
    const isMissing =
      next !== undefined &&
      next.indent > 0 &&
      next.indent <= line.indent &&
      ENDS_VALUE.test(text[line.end - 1]!) &&
      STARTS_ITEM[open.at(-1) ?? '']?.test(text.slice(next.start, next.end)) &&
      faults.some(({ start, end }) => start <= next.end && line.start <= end);
    return isMissing ? [{ start: next.start - 1, end: next.start, text: ',' }] : [];
  });
}
