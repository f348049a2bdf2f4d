// The parser reads on past an unclosed quote or bracket, and so loses what follows. Indentation shows where it ends.
import type { TextEdit } from '../../../text/edits.ts';
import { blank, CLOSERS, MAX_BLOCK_DEPTH, toBlocks, unmatchedIn, type Block } from './blocks.ts';
import { OPEN_QUOTE, type Line } from './lines.ts';

/** Each suspect that is tried alone costs another look at its neighbours. */
const MAX_TRIED_SUSPECTS = 8;
const ROOM = /,?\s*(?=\n|$)/y;

/** Edits that close or blank out the least code that is left open. */
export function findUnclosed(text: string, lines: readonly Line[]): TextEdit[] {
  if (!isOpen(lines)) return [];
  const blocks = toBlocks(text, lines);
  return (culpritsAmong(blocks, lines) ?? blocks.filter(isOpen)).flatMap((block) => patch(text, block, 0));
}

function isOpen(lines: readonly Line[]): boolean {
  return unmatchedIn(lines) !== '';
}

function patch(text: string, block: Block, depth: number): TextEdit[] {
  const inner = depth < MAX_BLOCK_DEPTH ? toBlocks(text, block, block[0]!.indent) : [];
  // Nothing tells where the prose of a docstring ends, and the code after it starts.
  const hasOpenDocstring = inner.some(([first]) => opensDocstring(text, first!));
  const culprits = hasOpenDocstring ? undefined : culpritsAmong(inner, block);
  if (culprits) return culprits.flatMap((culprit) => patch(text, culprit, depth + 1));
  const isWholeInside = inner.length > 0 && !inner.some(isOpen) && ',;)]}'.includes(text[block.at(-1)!.end - 1]!);
  return [(isWholeInside ? close(text, block) : undefined) ?? blank(text, block)];
}

function opensDocstring(text: string, { brackets, start, end }: Line): boolean {
  return brackets === OPEN_QUOTE && /^r?(?:"""|''')/i.test(text.slice(start, end));
}

/** The blocks without which all brackets in the lines match. One may be open only because it is indented oddly. */
function culpritsAmong(blocks: readonly Block[], lines: readonly Line[]): Block[] | undefined {
  const suspects = blocks.filter(isOpen);
  return [...suspects.slice(0, MAX_TRIED_SUSPECTS).map((suspect) => [suspect]), suspects].find((culprits) => {
    const leftOut = new Set(culprits.flat());
    return !isOpen(lines.filter((line) => !leftOut.has(line)));
  });
}

/** Writes the missing brackets over the white space after a block, if there is enough of it. */
function close(text: string, block: Block): TextEdit | undefined {
  const closers = Array.from(unmatchedIn(block), (bracket) => CLOSERS[bracket]).reverse();
  const { end } = block.at(-1)!;
  const start = text[end - 1] === ',' ? end - 1 : end;
  ROOM.lastIndex = start;
  const fits = (ROOM.exec(text)?.[0].length ?? 0) >= closers.length && !closers.includes(undefined);
  return fits ? { start, end: start + closers.length, text: closers.join('') } : undefined;
}
