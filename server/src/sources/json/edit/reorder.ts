import type { TextEdit } from '../../../text/edits.ts';
import { skipTrivia } from '../scanner.ts';
import type { Node, Tree } from '../tree.ts';
import type { Style } from './style.ts';

const COMMENTS_THAT_END_A_LINE = /(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*(?:[ \t]*\/\/[^\r\n]*|(?=[ \t]*[\r\n]))/y;
const SPACE = /\s*/y;
const LINE_BREAK = /[ \t]*[\r\n]/y;

/** An item takes along the comments before it and those that end its line. Commas and white space stay in place. */
export function reorderItems(tree: Tree, list: Node, order: readonly number[], { eol }: Style): TextEdit[] {
  const { text } = tree;
  const matchAt = (pattern: RegExp, offset: number): string => {
    pattern.lastIndex = offset;
    return pattern.exec(text)?.[0] ?? '';
  };
  let end = list.start + 1 + matchAt(COMMENTS_THAT_END_A_LINE, list.start + 1).length;
  const places = tree.children(list).map((item) => {
    const start = end + matchAt(SPACE, end).length;
    const next = skipTrivia(text, item.end);
    const comma = text[next] === ',' ? ',' : '';
    const bodyEnd = comma ? next : item.end;
    const remark = matchAt(COMMENTS_THAT_END_A_LINE, bodyEnd + comma.length);
    end = bodyEnd + comma.length + remark.length;
    return { start, end, body: text.slice(start, bodyEnd), comma, remark };
  });
  return places.flatMap((place, index) => {
    if (order[index] === index) return [];
    const { body, remark } = places[order[index]!]!;
    const lineBreak = remark !== '' && matchAt(LINE_BREAK, place.end) === '' ? eol : '';
    return { start: place.start, end: place.end, text: body + place.comma + remark + lineBreak };
  });
}
