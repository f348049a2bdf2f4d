// Replaces, adds and removes the members of YAML collections, and leaves every other byte alone. Fixes whose edits do
// not touch are applied together, so an edit that changes the layout reaches as far as another could depend on it.
import { isVacant } from '../../../model/apply-change.ts';
import type { Json } from '../../../shared/json.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import type { Span } from '../../../shared/span.ts';
import type { TextEdit } from '../../../text/edits.ts';
import { columnOf, lineEnd, lineStart } from '../../../text/lines.ts';
import { isBlock, type YamlNode } from '../nodes.ts';
import { UNWRITABLE, type Fragment } from './fragment.ts';
import { renderYaml, withMargin, type YamlStyle } from './style.ts';

/** Text for a value, from column 0. */
export interface Piece {
  text: string;
  /** A collection in block form needs lines of its own. */
  block: 'map' | 'list' | undefined;
}

export function pieceFor(value: Json, place: YamlNode, style: YamlStyle): Piece {
  const { opener, children } = place;
  if (typeof value === 'string' && (opener === "'" || opener === '"'))
    return { text: renderYaml(value, { ...style, quote: opener }, 'quoted'), block: undefined };
  const isFlow = isInFlow(place) || (opener !== '' && children.length > 0);
  const isCollection = typeof value === 'object' && !isVacant(value);
  const block = isCollection && !isFlow ? (Array.isArray(value) ? 'list' : 'map') : undefined;
  return { text: renderYaml(value, style, isFlow ? 'flow' : 'block'), block };
}

/** A value as it is written, with its comments and the digits of its numbers. */
export function clipPiece({ text }: Fragment, node: YamlNode): Piece {
  const block = isBlock(node) ? (node.kind as 'map' | 'list') : undefined;
  const margin = new RegExp(`\\r?\\n {0,${columnOf(text, block ? node.start : node.memberStart)}}`, 'g');
  return { text: text.slice(node.start, node.end).replace(margin, '\n') || 'null', block };
}

export function isInFlow({ parent }: YamlNode): boolean {
  return parent !== undefined && !isBlock(parent);
}

export function replaceNode(
  { text }: Pick<Fragment, 'text'>,
  node: YamlNode,
  piece: Piece,
  style: YamlStyle,
): TextEdit {
  const edit = replacement(text, node, piece, style);
  return piece.block || isBlock(node) ? reachingTo(lineEnd(text, node.end), edit, text) : edit;
}

function reachingTo(end: number, edit: TextEdit, text: string): TextEdit {
  return { start: edit.start, end, text: edit.text + text.slice(edit.end, end) };
}

function replacement(text: string, node: YamlNode, piece: Piece, style: YamlStyle): TextEdit {
  const { start, end, from, key, parent } = node;
  const column = columnOf(text, node.memberStart);
  if (!parent || (!piece.block && !isBlock(node) && end > start))
    return { start, end, text: withMargin(piece.text, column, style) };
  if (!piece.block) return { start: from, end, text: ` ${withMargin(piece.text, column, style)}` };
  if (!key) return { start: from, end, text: ` ${withMargin(piece.text, column + 2, style)}` };
  const step = piece.block === 'list' && !style.indentsLists ? 0 : style.indent;
  return { start: from, end, text: withMargin(`\n${piece.text}`, column + step, style) };
}

/** `members` is a list or an object like the parent, which has a child. They go after `sibling`, or else first. */
export function insertYamlMembers(
  { text }: Fragment,
  parent: YamlNode,
  sibling: YamlNode | undefined,
  members: Json,
  style: YamlStyle,
): TextEdit {
  const first = parent.children[0]!.memberStart;
  const insertion = (at: number, inserted: string): TextEdit => ({ start: at, end: at, text: inserted });
  if (!isBlock(parent)) {
    const written = renderYaml(members, style, 'flow').slice(1, -1).trim();
    return sibling ? insertion(sibling.end, `, ${written}`) : insertion(first, `${written}, `);
  }
  const written = renderYaml(members, style, 'block');
  const column = columnOf(text, parent.start);
  if (sibling) return insertion(lineEnd(text, sibling.end), withMargin(`\n${written}`, column, style));
  return insertion(aboveComments(text, parent.start), withMargin(`${written}\n`, column, style));
}

/** An item takes along the comments above it, below it at a deeper margin, and at the end of its line. */
export function reorderYamlItems(fragment: Fragment, list: YamlNode, order: readonly number[]): TextEdit[] {
  const { text, nodes } = fragment;
  const items = list.children;
  const isInside = ({ start }: Span): boolean => start >= list.start && start < list.end;
  const anchors = new Set(nodes.filter(isInside).map(({ anchor }) => anchor));
  // An alias must not come to stand before its anchor.
  if (nodes.some((node) => node.kind === 'alias' && isInside(node) && anchors.has(node.text)))
    throw new Obstacle(UNWRITABLE);

  const places = items.map(({ memberStart: start, end }) =>
    isBlock(list)
      ? { start: aboveComments(text, start), end: belowComments(text, end, columnOf(text, start)) }
      : { start, end },
  );
  // Between brackets, nothing tells which item a comment belongs to.
  const gaps = [...places, { start: list.end }].map(({ start }, index) =>
    text.slice(places[index - 1]?.end ?? list.start, start),
  );
  if (!isBlock(list) && gaps.some((gap) => /[#&!]/.test(gap))) throw new Obstacle(UNWRITABLE);
  return places.flatMap((place, index) => {
    const { start, end } = places[order[index]!]!;
    return order[index] === index ? [] : { ...place, text: text.slice(start, end) };
  });
}

function belowComments(text: string, offset: number, column: number): number {
  const comments = new RegExp(`(?:\\r?\\n {${column + 1},}#.*)*`, 'y');
  comments.lastIndex = lineEnd(text, offset);
  comments.test(text);
  return comments.lastIndex;
}

/** The comments on the lines right above a member belong to it. */
function aboveComments(text: string, offset: number): number {
  const column = columnOf(text, offset);
  const line = lineStart(text, offset);
  const above = lineStart(text, Math.max(0, line - 1));
  return above < line && text.startsWith(`${' '.repeat(column)}#`, above)
    ? aboveComments(text, above + column)
    : offset;
}

/** Its comments stay where it was. */
export function removeYamlMember(fragment: Fragment, node: YamlNode, style: YamlStyle): TextEdit {
  const { text } = fragment;
  const parent = node.parent!;
  const index = parent.children.indexOf(node);
  const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
  const { memberStart: start } = node;
  if (!previous && !next)
    return replaceNode(fragment, parent, { text: parent.kind === 'map' ? '{}' : '[]', block: undefined }, style);
  if (!isBlock(parent))
    return next ? { start, end: next.memberStart, text: '' } : { start: previous!.end, end: node.end, text: '' };

  const edit = removalOfLines(fragment, node, style);
  // Two neighbours that went in one pass could leave their parent empty, and so null.
  return next ? reachingTo(next.memberStart, edit, text) : edit;
}

function removalOfLines(fragment: Fragment, node: YamlNode, style: YamlStyle): TextEdit {
  const { text } = fragment;
  const start = node.memberStart;
  const end = lineEnd(text, node.end);
  const comments = fragment.comments.filter((comment) => comment.start >= start && comment.end <= end);
  if (comments.length > 0)
    return {
      start,
      end,
      text: withMargin(comments.map((comment) => comment.text).join('\n'), columnOf(text, start), style),
    };
  // The first member may share its line with a dash, which stays.
  if (node === node.parent!.children[0]) return { start, end: end + text.slice(end).search(/\S/), text: '' };
  return { start: lineStart(text, start) - style.eol.length, end, text: '' };
}
