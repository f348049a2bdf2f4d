// What belongs together, going by indentation alone.
import type { TextEdit } from '../../../text/edits.ts';
import type { Line } from './lines.ts';

/** A line, with its decorators, all that is indented below it and the lines that close or continue it. */
export type Block = readonly Line[];

/** Blocks within blocks are followed this far. */
export const MAX_BLOCK_DEPTH = 40;

export const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

const LATER_CLAUSE = /^(?:elif|else|except|finally)\b/;

/** Of the lines that are indented further than a margin. */
export function toBlocks(text: string, lines: readonly Line[], margin = -1): Block[] {
  const blocks: Line[][] = [];
  let block: Line[] | undefined;
  for (const line of lines) {
    if (line.indent <= margin) block = undefined;
    else if (block && continues(text, block, line)) block.push(line);
    else blocks.push((block = [line]));
  }
  return blocks;
}

function continues(text: string, block: Block, line: Line): boolean {
  const { indent } = block[0]!;
  const startsWithCloser = ({ start }: Line): boolean => ')]}'.includes(text[start]!);
  if (line.indent !== indent) return line.indent > indent;
  if (startsWithCloser(line) || LATER_CLAUSE.test(text.slice(line.start, line.end))) return true;
  // A decorator that lost its function would fall to the next one.
  const head = block.findLast((each) => each.indent === indent && !startsWithCloser(each));
  return head !== undefined && text[head.start] === '@' && !/\n\s*\n/.test(text.slice(block.at(-1)!.end, line.start));
}

/** The brackets in the lines that have no partner there. */
export function unmatchedIn(lines: readonly Line[]): string {
  const open: string[] = [];
  for (const { brackets } of lines)
    for (const bracket of brackets) {
      if (CLOSERS[open.at(-1) ?? ''] === bracket) open.pop();
      else open.push(bracket);
    }
  return open.join('');
}

export function blank(text: string, block: Block): TextEdit {
  const [start, end] = [block[0]!.start, block.at(-1)!.end];
  return { start, end, text: text.slice(start, end).replace(/[^\r\n]/g, ' ') };
}
