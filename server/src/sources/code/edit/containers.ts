// Adding to and taking from what stands between brackets, in the layout that it has.
import { Obstacle } from '../../../shared/refusal.ts';
import type { TextEdit } from '../../../text/edits.ts';
import { lineEnd, lineStart } from '../../../text/lines.ts';
import type { Container, Node } from '../syntax.ts';

const COMMA = /\s*,/y;
const BLANK_OR_COMMENT = /^\s*(?:$|\/\/|#)/;

/** The end of the comma after an item. */
function commaAfter({ file, end }: Node, isLast: boolean): number | undefined {
  COMMA.lastIndex = end;
  if (COMMA.test(file.text)) return COMMA.lastIndex;
  if (!isLast || /^\s*\/\*/.test(file.text.slice(end, end + 80))) throw new Obstacle('A comment is in the way.');
  return undefined;
}

/** The white space before an item that starts its line. */
function marginOf({ file, start }: Node): string | undefined {
  const before = file.text.slice(lineStart(file.text, start), start);
  return before.trim() === '' ? before : undefined;
}

/** Puts items after the one at an index, or first if that is -1. */
export function insertItems(container: Container, index: number, texts: readonly string[]): TextEdit[] {
  const { file, items } = container;
  const eol = file.text.includes('\r\n') ? '\r\n' : '\n';
  const insert = (at: number, text: string): TextEdit => ({ start: at, end: at, text });
  const neighbour = items[Math.max(index, 0)];
  if (!neighbour) return [insert(container.start + 1, texts.join(', '))];

  const margin = marginOf(neighbour);
  const lines = texts.map((text) => `${eol}${margin}${text}`).join(',');
  if (index < 0)
    return margin === undefined
      ? [insert(neighbour.start, `${texts.join(', ')}, `)]
      : [insert(endOfLineIfFree(container, container.start + 1) ?? container.start + 1, `${lines},`)];

  const comma = commaAfter(neighbour, index === items.length - 1);
  // A comment at the end of the line stays with its item.
  const end = endOfLineIfFree(container, comma ?? neighbour.end);
  if (margin === undefined || end === undefined) return [insert(neighbour.end, `, ${texts.join(', ')}`)];
  return comma === undefined ? [insert(neighbour.end, ','), insert(end, lines)] : [insert(end, `${lines},`)];
}

function endOfLineIfFree({ file: { text } }: Container, offset: number): number | undefined {
  const end = lineEnd(text, offset);
  return BLANK_OR_COMMENT.test(text.slice(offset, end)) ? end : undefined;
}

export function removeItems({ file: { text }, items }: Container, removed: ReadonlySet<Node>): TextEdit[] {
  const lastKept = items.findLast((item) => !removed.has(item));
  const edits = items.flatMap((item, index): TextEdit[] => {
    if (!removed.has(item)) return [];
    const end = commaAfter(item, index === items.length - 1) ?? item.end;
    const rest = /^[ \t]*(\r?\n)?/.exec(text.slice(end, end + 200))!;
    const margin = marginOf(item);
    if (margin !== undefined && rest[1])
      return [{ start: item.start - margin.length, end: end + rest[0].length, text: '' }];
    const isAtEnd = margin === undefined && (!lastKept || lastKept.start < item.start);
    const spaces = isAtEnd ? /[ \t]*$/.exec(text.slice(Math.max(0, item.start - 200), item.start))![0].length : 0;
    return [{ start: item.start - spaces, end: isAtEnd || rest[1] ? end : end + rest[0].length, text: '' }];
  });
  // Where the last item had no comma, the new last one gives up its own.
  const last = items.at(-1);
  const comma =
    lastKept && last && lastKept !== last && commaAfter(last, true) === undefined && commaAfter(lastKept, false);
  return comma ? [{ start: comma - 1, end: comma, text: '' }, ...edits] : edits;
}
