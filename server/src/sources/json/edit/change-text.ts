import { nest, OBSTACLES, splitByItem, type Change } from '../../../model/change.ts';
import type { Json, Path } from '../../../shared/json.ts';
import { Draft, shiftEdits, type TextEdit } from '../../../text/edits.ts';
import { reword } from '../../../text/rewording.ts';
import { Tree, type Node } from '../tree.ts';
import { commentsOf, minified } from './comments.ts';
import { insertMembers, memberStart, removeMember } from './members.ts';
import { reorderItems } from './reorder.ts';
import { marginAt, render, type Style } from './style.ts';

/** A value as it is written, and the indentation of its line. */
export interface Clipping {
  text: string;
  margin: string | undefined;
}

/** The two halves of a move, for one that goes from one text into another. */
export type Step = Change | { op: 'cut'; path: Path } | { op: 'paste'; path: Path; clipping: Clipping };

/** Each step sees the text that the one before it left. Throws an `Obstacle` if one would overwrite what is in its way. */
export function changeText(text: string, steps: readonly Step[], style: Style): Draft {
  const draft = new Draft(text);
  for (let next = 0; next < steps.length;) {
    const tree = new Tree(draft.text);
    const batch = independentEdits(tree, steps, next, style);
    if (batch.length > 0) draft.apply(batch.flat());
    else take(draft, steps[next]!, style, tree);
    next += batch.length || 1;
  }
  return draft;
}

/** For a whole document, in which each of many list items may have changes of its own. */
export function changeItemByItem(text: string, changes: readonly Change[], style: Style): TextEdit[] {
  const tree = new Tree(text);
  const parts = splitByItem(changes)?.map((part) => ({ ...part, node: tree.find(part.item) }));
  if (!parts?.every(({ node }) => node && tree.children(node).length > 0))
    return changeText(text, changes, style).edits;
  return parts.flatMap(({ node, changes: inner }) =>
    shiftEdits(changeItemByItem(text.slice(node!.start, node!.end), inner, style), node!.start),
  );
}

/**
 * The edits of each step from `first` on, for as long as no step works inside or around another. Thousands of them, as
 * in a rename or when searches are saved, then need the text read just once.
 */
function independentEdits(tree: Tree, steps: readonly Step[], first: number, style: Style): TextEdit[][] {
  const batch: TextEdit[][] = [];
  const changed = new Set<Node>();
  const around = new Set<Node>();
  for (let step; (step = steps[first + batch.length]);) {
    const { node } = tree.nearest(step.path);
    const lineage = [node];
    for (let outer = node.parent; outer; outer = outer.parent) lineage.push(outer);
    const edits =
      around.has(node) || lineage.some((each) => changed.has(each)) ? undefined : inOneGo(tree, step, style);
    if (!edits) break;
    batch.push(edits);
    changed.add(node);
    for (const each of lineage) around.add(each);
  }
  return batch;
}

/** Nothing for a step that has to see the text again after a part of it. */
function inOneGo(tree: Tree, step: Step, style: Style): TextEdit[] | undefined {
  if (step.op === 'set') return set(tree, step.path, step.value, style, step.after);
  if (step.op !== 'append') return undefined;
  const node = tree.find(step.path);
  const values = [step.value, ...(step.more ?? [])];
  if (!node || isBlank(tree, node, '{')) return set(tree, step.path, values, style);
  if (tree.text[node.start] !== '[') return undefined;
  const members = values.map((value) => ({ value }));
  return insertMembers(tree, node, tree.children(node).at(-1), members, style);
}

export function clip(text: string, path: Path): Clipping | undefined {
  const node = new Tree(text).find(path);
  return node && { text: text.slice(node.start, node.end), margin: marginOf(text, node) };
}

function take(draft: Draft, step: Step, style: Style, tree = new Tree(draft.text)): void {
  const { path } = step;
  const node = tree.find(path);
  const then = (...steps: Step[]): void => steps.forEach((next) => take(draft, next, style));

  switch (step.op) {
    case 'set':
    case 'append': {
      const edits = inOneGo(tree, step, style);
      return edits ? draft.apply(edits) : then({ op: 'wrap', path }, step);
    }
    case 'insert': {
      if (!node || tree.text[node.start] !== '[') return;
      const members = step.values.map((value) => ({ value }));
      return draft.apply(insertMembers(tree, node, tree.children(node).slice(0, step.at).at(-1), members, style));
    }
    case 'reorder':
      return node && draft.apply(reorderItems(tree, node, step.order, style));
    case 'extend':
      if (!node || isBlank(tree, node, '[')) return then({ op: 'set', path, value: '', after: step.after }, step);
      return draft.apply([extend(tree, node, step.parts)]);
    case 'reword': {
      const edit = node && rewordIn(tree, node, step.value);
      return edit ? draft.apply([edit]) : then({ ...step, op: 'set' });
    }
    case 'move': {
      const clipping = clip(draft.text, step.from);
      return clipping && then({ op: 'cut', path: step.from }, { op: 'paste', path, clipping });
    }
    case 'paste':
      if (!node) return then({ op: 'set', path, value: null }, step);
      return draft.apply([replace(tree, node, indent(step.clipping, marginOf(tree.text, node), style), style)]);
    case 'cut':
      if (node) draft.apply([{ start: node.start, end: node.end, text: 'null' }]);
      return then({ op: 'remove', path });
    case 'remove':
      return node?.parent && remove(draft, tree, node, path, style);
    case 'prune':
      return node && prune(draft, tree, node, step, style);
    case 'rename':
      return node && draft.apply(rename(tree, node, step.key));
    case 'wrap':
      return node && draft.apply(wrap(node, step.key, style));
    case 'unwrap':
      return node && draft.apply(unwrap(tree, node, step.key, style));
  }
}

function marginOf(text: string, node: Node): string | undefined {
  return marginAt(text, memberStart(node));
}

/** `null`, or an empty container of the wrong kind: nothing is lost when it is replaced. */
function isBlank(tree: Tree, node: Node, opener: '{' | '['): boolean {
  return (
    tree.text.startsWith('null', node.start) || (tree.text[node.start] === opener && tree.children(node).length === 0)
  );
}

function set(tree: Tree, path: Path, value: Json, style: Style, after?: string): TextEdit[] {
  const { node, missing } = tree.nearest(path);
  const [key, ...rest] = missing;
  if (key === undefined || isBlank(tree, node, '['))
    return [replace(tree, node, render(nest(missing, value), style, marginOf(tree.text, node)), style)];
  if (tree.text[node.start] !== '{') throw OBSTACLES.notAnObject(node.parent && node.step, key);
  const sibling = (after === undefined ? undefined : tree.child(node, after)) ?? tree.children(node).at(-1);
  return insertMembers(tree, node, sibling, [{ key: String(key), value: nest(rest, value) }], style);
}

function replace({ text }: Tree, node: Node, written: string, style: Style): TextEdit {
  const comments = commentsOf(text.slice(node.start, node.end), style, marginOf(text, node));
  const goInside = comments !== '' && /^[{[]/.test(written);
  return {
    start: node.start,
    end: node.end,
    text: goInside ? `${written[0]} ${comments}${written.slice(1)}` : comments + written,
  };
}

/** A value that lands within a line is taken to stand one level further out than it did. */
function indent({ text, margin: from = '' }: Clipping, to: string | undefined, style: Style): string {
  return text.replaceAll(`\n${from}`, `\n${to ?? from.slice(style.indent.length)}`);
}

function extend(tree: Tree, node: Node, parts: readonly (string | Path)[]): TextEdit {
  const { text } = tree;
  if (text[node.start] !== '"') throw OBSTACLES.notAString(node.step);
  const spell = (part: string | Path): string =>
    typeof part === 'string' ? part : minified(clip(text, part)?.text ?? '');
  const needsSpace = /\S$/.test(JSON.parse(text.slice(node.start, node.end)) as string);
  const addition = (needsSpace ? ' ' : '') + parts.map(spell).join('');
  return { start: node.end - 1, end: node.end - 1, text: escape(addition) };
}

function rewordIn({ text }: Tree, { start, end }: Node, value: string): TextEdit | undefined {
  if (text[start] !== '"') return undefined;
  const before = JSON.parse(text.slice(start, end)) as string;
  const edit = reword(text.slice(start + 1, end - 1), before, value, escape);
  return edit && shiftEdits([edit], start + 1)[0];
}

function escape(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function remove(draft: Draft, tree: Tree, node: Node, path: Path, style: Style): void {
  const comments = keepComments(tree, node, style);
  if (comments.text === '') return draft.apply(removeMember(tree, node));
  draft.apply([comments]);
  const commented = new Tree(draft.text);
  draft.apply(removeMember(commented, commented.find(path)!));
}

/** Each member but the last goes with its own comma, so those edits do not depend on each other. */
function prune(
  draft: Draft,
  tree: Tree,
  node: Node,
  { path, keys }: Extract<Change, { op: 'prune' }>,
  style: Style,
): void {
  const unwanted = new Set(keys);
  const members = tree.children(node);
  const last = members.at(-1);
  const edits = members
    .filter((member) => member !== last && unwanted.has(member.step))
    .flatMap((member) => [keepComments(tree, member, style), ...removeMember(tree, member)]);
  draft.apply(edits);
  if (!last || !unwanted.has(last.step)) return;
  const step = last.keySpan ? last.step : members.length - unwanted.size;
  take(draft, { op: 'remove', path: [...path, step] }, style);
}

/** Writes the comments within a member before it. */
function keepComments({ text }: Tree, node: Node, style: Style): TextEdit {
  const start = memberStart(node);
  return { start, end: start, text: commentsOf(text.slice(start, node.end), style, marginOf(text, node)) };
}

function rename(tree: Tree, { keySpan, parent }: Node, key: string): TextEdit[] {
  if (!keySpan) return [];
  if (tree.child(parent!, key)) throw OBSTACLES.keyTaken(key);
  return [{ ...keySpan, text: JSON.stringify(key) }];
}

function wrap({ start, end }: Node, key: string | undefined, { space }: Style): TextEdit[] {
  const [before, after] = key === undefined ? ['[', ']'] : [`{${space}${JSON.stringify(key)}:${space}`, `${space}}`];
  return [
    { start, end: start, text: before },
    { start: end, end, text: after },
  ];
}

function unwrap(tree: Tree, node: Node, key: string, style: Style): TextEdit[] {
  const { text } = tree;
  const inner = tree.child(node, key);
  if (!inner) return [];
  const margin = marginOf(text, inner);
  const kept =
    commentsOf(text.slice(node.start, inner.start) + text.slice(inner.end, node.end), style, margin) +
    text.slice(inner.start, inner.end);
  const lifted = margin === undefined ? kept : kept.replaceAll(`\n${style.indent}`, '\n');
  return [{ start: node.start, end: node.end, text: lifted }];
}
