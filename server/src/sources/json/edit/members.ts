// Adds and removes members of objects and arrays. The editing functions of jsonc-parser reformat the lines they touch
// and drop comments beside a removed member; these leave every other byte alone.
import type { Json } from '../../../shared/json.ts';
import type { TextEdit } from '../../../text/edits.ts';
import { lineEnd } from '../../../text/lines.ts';
import { skipTrivia } from '../scanner.ts';
import type { Node, Tree } from '../tree.ts';
import { marginAt, render, type Style } from './style.ts';

export interface NewMember {
  /** Absent in an array. */
  key?: string | undefined;
  value: Json;
}

export function memberStart(node: Node): number {
  return node.keySpan?.start ?? node.start;
}

/** Inserts after the sibling `after`, or first without one. */
export function insertMembers(
  tree: Tree,
  parent: Node,
  after: Node | undefined,
  members: readonly NewMember[],
  style: Style,
): TextEdit[] {
  const { text } = tree;
  const [first] = tree.children(parent);
  if (!first) return fillEmpty(tree, parent, members, style);

  const margin = marginAt(text, memberStart(after ?? first)) ?? marginAt(text, memberStart(first));
  const gap = margin === undefined ? style.space : style.eol + margin;
  const written = members.map((member) => renderMember(member, style, margin)).join(`,${gap}`);
  if (!after) {
    // Comments on the lines above the first member belong to it.
    const above = margin === undefined ? undefined : spaceEnd(text, lineEnd(text, parent.start));
    const staysInside = above !== undefined && skipTrivia(text, above) === memberStart(first);
    return [insertion(staysInside ? above : memberStart(first), `${written},${gap}`)];
  }

  const next = skipTrivia(text, after.end);
  const hasComma = text[next] === ',';
  // A comment at the end of the line belongs to the sibling, so the new member goes below it.
  const restStart = hasComma ? next + 1 : after.end;
  const restEnd = margin === undefined ? restStart : lineEnd(text, restStart);
  if (!/^\s*(\/\/|\/\*((?!\*\/).)*\*\/\s*$)/.test(text.slice(restStart, restEnd)))
    return [insertion(after.end, `,${gap}${written}`)];
  return hasComma
    ? [insertion(restEnd, `${gap}${written},`)]
    : [insertion(after.end, ','), insertion(restEnd, gap + written)];
}

function fillEmpty(tree: Tree, parent: Node, members: readonly NewMember[], style: Style): TextEdit[] {
  const { text } = tree;
  const isObject = text[parent.start] === '{';
  const inner = { start: parent.start + 1, end: parent.end - 1 };
  const span = text.slice(inner.start, inner.end).trim() === '' ? inner : { start: inner.start, end: inner.start };
  const outer = parent.parent ? marginAt(text, memberStart(parent)) : style.space ? '' : undefined;
  const holdsObjects = members.some(({ value }) => typeof value === 'object' && value !== null);
  if (outer === undefined || !holdsObjects) {
    const pad = isObject ? style.space : '';
    return [
      {
        ...span,
        text: pad + members.map((member) => renderMember(member, style, undefined)).join(`,${style.space}`) + pad,
      },
    ];
  }
  const margin = outer + style.indent;
  const lines = members.map((member) => style.eol + margin + renderMember(member, style, margin));
  return [{ ...span, text: lines.join(',') + style.eol + outer }];
}

function renderMember({ key, value }: NewMember, style: Style, margin: string | undefined): string {
  return (key === undefined ? '' : `${JSON.stringify(key)}:${style.space}`) + render(value, style, margin);
}

export function removeMember(tree: Tree, node: Node): TextEdit[] {
  const { text } = tree;
  const siblings = tree.children(node.parent!);
  const previous = siblings[siblings.indexOf(node) - 1];
  const start = memberStart(node);
  const next = skipTrivia(text, node.end);

  if (text[next] === ',') {
    const end = spaceEnd(text, next + 1);
    if (spaceEnd(text, node.end) !== next) return [removal(start, node.end), removal(next, next + 1)];
    const isLast = node === siblings.at(-1) && skipTrivia(text, end) === end;
    return [
      isLast && !followsComment(text, previous?.end ?? node.parent!.start, start)
        ? removal(spaceStart(text, start), next + 1)
        : removal(start, end),
    ];
  }

  const comma = previous && skipTrivia(text, previous.end);
  const hasCommentAfter = spaceEnd(text, node.end) !== next;
  const from = spaceStart(text, start);
  if (comma === undefined) {
    const alone = from === node.parent!.start + 1 && !hasCommentAfter;
    return [alone ? removal(from, next) : removal(start, node.end)];
  }
  if (from === comma + 1 && !hasCommentAfter) return [removal(comma, node.end)];
  const endsItsLine = text.slice(node.end, lineEnd(text, node.end)).trim() === '';
  return [removal(comma, comma + 1), endsItsLine ? removal(from, node.end) : removal(start, spaceEnd(text, node.end))];
}

function followsComment(text: string, from: number, to: number): boolean {
  return text.slice(from, to).includes('/');
}

function spaceStart(text: string, offset: number): number {
  let at = offset;
  while (text.charCodeAt(at - 1) <= 0x20) at--;
  return at;
}

function spaceEnd(text: string, offset: number): number {
  let at = offset;
  while (text.charCodeAt(at) <= 0x20) at++;
  return at;
}

function insertion(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

function removal(start: number, end: number): TextEdit {
  return { start, end, text: '' };
}
