// Adding to and taking from what stands between brackets, in the layout that it has.
import { Obstacle } from '../../../shared/refusal.ts';
import { sortEdits, type TextEdit } from '../../../text/edits.ts';
import { lineEnd, lineStart } from '../../../text/lines.ts';
import type { Container, Node } from '../syntax.ts';
import type { Renderer } from './literals.ts';

const COMMA = /\s*,/y;
const LINE_COMMENTS = /(?:\/\/|#).*/g;
const BLANK_OR_COMMENT = /^\s*(?:$|\/\/|#)/;

/** What is to happen between one pair of brackets. */
export interface Rearrangement {
  removed: Set<Node>;
  /** By the index of the item that they follow, which is -1 for those that go first. */
  added: Map<number, string[]>;
}

export function rearrange(container: Container, { removed, added }: Rearrangement, renderer: Renderer): TextEdit[] {
  const texts = [...added.values()].flat();
  if (container.items.length === 0) {
    const { kind, start, end } = container;
    const isTight = kind === 'object' && end - start === 2;
    return [{ start: start + 1, end: start + 1, text: isTight ? renderer.padded(texts.join(', ')) : texts.join(', ') }];
  }
  if (removed.size === 0) return [...added].flatMap(([index, each]) => insertItems(container, index, each));

  // Where items both go and come, the new ones take the places of the old.
  const replaced = [...removed].slice(0, texts.length);
  const replacements = replaced.map(({ start, end }, index) => ({
    start,
    end,
    text: texts.slice(index, index === replaced.length - 1 ? undefined : index + 1).join(', '),
  }));
  return [...replacements, ...removeItems(container, new Set([...removed].slice(texts.length)))];
}

/** The end of the comma after an item. */
function commaAfter(container: Container, item: Node): number | undefined {
  const { text } = container.file;
  COMMA.lastIndex = item.end;
  if (COMMA.test(text)) return COMMA.lastIndex;
  const isLast = item === container.items.at(-1);
  if (!isLast || /\S/.test(text.slice(item.end, container.end - 1).replace(LINE_COMMENTS, '')))
    throw new Obstacle('A comment is in the way.');
  return undefined;
}

/** The white space before an item that starts its line. */
function marginOf({ file, start }: Node): string | undefined {
  const before = file.text.slice(lineStart(file.text, start), start);
  return before.trim() === '' ? before : undefined;
}

function insertItems(container: Container, index: number, texts: readonly string[]): TextEdit[] {
  const { file, items } = container;
  const insert = (at: number, text: string): TextEdit => ({ start: at, end: at, text });
  const neighbour = items[Math.max(index, 0)]!;
  const margin = marginOf(neighbour);
  const eol = file.text[lineStart(file.text, neighbour.start) - 2] === '\r' ? '\r\n' : '\n';
  const lines = texts.map((text) => `${eol}${margin}${text}`).join(',');
  if (index < 0)
    return margin === undefined
      ? [insert(neighbour.start, `${texts.join(', ')}, `)]
      : [insert(endOfLineIfFree(container, container.start + 1) ?? container.start + 1, `${lines},`)];

  const comma = commaAfter(container, neighbour);
  // A comment at the end of the line stays with its item.
  const end = endOfLineIfFree(container, comma ?? neighbour.end);
  if (margin === undefined || end === undefined) return [insert(neighbour.end, `, ${texts.join(', ')}`)];
  return comma === undefined ? [insert(neighbour.end, ','), insert(end, lines)] : [insert(end, `${lines},`)];
}

function endOfLineIfFree({ file: { text } }: Container, offset: number): number | undefined {
  const end = lineEnd(text, offset);
  return BLANK_OR_COMMENT.test(text.slice(offset, end)) ? end : undefined;
}

function removeItems(container: Container, removed: ReadonlySet<Node>): TextEdit[] {
  const { file, items } = container;
  const { text } = file;
  if (removed.size === 0) return [];
  if (removed.size === items.length && !file.hasCommentIn(container))
    return [{ start: container.start + 1, end: container.end - 1, text: '' }];

  const lastKept = items.findLast((item) => !removed.has(item));
  const edits = items.flatMap((item): TextEdit[] => {
    if (!removed.has(item)) return [];
    const end = commaAfter(container, item) ?? item.end;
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
    lastKept &&
    last &&
    lastKept !== last &&
    commaAfter(container, last) === undefined &&
    commaAfter(container, lastKept);
  if (comma) edits.push({ start: comma - 1, end: comma, text: '' });
  // Neighbours on one line may both take the space between them.
  return sortEdits(edits).map((edit, index, all) => ({
    ...edit,
    start: Math.max(edit.start, all[index - 1]?.end ?? 0),
  }));
}
