import { isDeepStrictEqual } from 'node:util';
import { applyChange, isVacant } from '../../../model/apply-change.ts';
import { nest, type Change } from '../../../model/change.ts';
import { asArray, asObject, isObject, valueAt, type Json, type Path } from '../../../shared/json.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { Draft, shiftEdits, type TextEdit } from '../../../text/edits.ts';
import { columnOf } from '../../../text/lines.ts';
import { reword } from '../../../text/rewording.ts';
import { isBlock, type YamlNode } from '../nodes.ts';
import { childAt, Fragment, UNWRITABLE, writtenValue } from './fragment.ts';
import {
  clipPiece,
  insertYamlMembers,
  isInFlow,
  pieceFor,
  removeYamlMember,
  reorderYamlItems,
  replaceNode,
} from './members.ts';
import { withMargin, type YamlStyle } from './style.ts';

/** `add` adds the members of a list or an object to another. */
export type YamlStep = Change | { op: 'add'; path: Path; members: Json; at: 'first' | 'last' };

/**
 * Each step sees the text that the one before it left. YAML has too many forms to trust any writer with, so each result
 * is read again. Throws an `Obstacle` unless it is the intended value, with every anchor and comment.
 */
export function changeFragment(text: string, steps: readonly YamlStep[], style: YamlStyle): TextEdit[] {
  const writer = new Writer(text, style);
  for (let next = 0, step; (step = steps[next]);) {
    const before = writer.fragment;
    const appended = writer.appendAtOnce(steps.values().drop(next));
    const intended = appended.length > 0 ? withAppended(before.value, appended) : withStep(before.value, step);
    if (appended.length === 0) writer.take(step);
    next += appended.length || 1;
    writer.restoreComments(before, step.path);
    const { value } = writer.fragment;
    // Words that are added to a block of text go before its last line break.
    const isIntended =
      step.op === 'extend' ? withoutSpace(value) === withoutSpace(intended) : isDeepStrictEqual(value, intended);
    if (!isIntended || propertiesIn(writer.fragment) !== propertiesIn(before)) throw new Obstacle(UNWRITABLE);
  }
  return writer.draft.edits;
}

function withStep(root: Json, step: YamlStep): Json {
  return step.op === 'add' ? inserted(root, step) : applyChange(root, step);
}

/** Copies the value once, where applying each change would copy the list around them all every time. */
function withAppended(root: Json, changes: readonly Change[]): Json {
  const copy = structuredClone(root);
  for (const change of changes) {
    const holder = valueAt(copy, change.path.slice(0, -1))!;
    Object.assign(holder, applyChange(holder, { ...change, path: change.path.slice(-1) }));
  }
  return copy;
}

function escapeIn({ opener }: YamlNode, text: string): string {
  if (opener === '"') return JSON.stringify(text).slice(1, -1);
  return opener === "'" ? text.replaceAll("'", "''") : text;
}

function inserted(root: Json, { path, members, at }: Extract<YamlStep, { op: 'add' }>): Json {
  const old = valueAt(root, path);
  const [first, last] = at === 'first' ? [members, old] : [old, members];
  const value = Array.isArray(members)
    ? [...asArray(first), ...asArray(last)]
    : { ...asObject(first), ...asObject(last) };
  return applyChange(root, { op: 'set', path, value });
}

function withoutSpace(value: Json): string {
  return JSON.stringify(value, (_key, part: unknown) => {
    if (isObject(part)) return Object.fromEntries(Object.entries(part).sort(([a], [b]) => a.localeCompare(b)));
    return typeof part === 'string' ? part.replace(/\s/g, '') : part;
  });
}

/** Other text may depend on an anchor, and a program on a tag. */
function propertiesIn({ nodes }: Fragment): string {
  return nodes
    .flatMap(({ anchor, tag }) => [anchor ?? [], tag ?? []].flat())
    .sort()
    .join(' ');
}

class Writer {
  readonly draft: Draft;
  fragment: Fragment;
  readonly #style: YamlStyle;

  constructor(text: string, style: YamlStyle) {
    this.draft = new Draft(text);
    this.fragment = new Fragment(text);
    this.#style = style;
  }

  take(step: YamlStep): void {
    const { path } = step;
    const node = this.fragment.find(path);
    const isEmpty = !node || isVacant(writtenValue(node));
    switch (step.op) {
      case 'set':
        return this.#set(path, step.value, step.after);
      case 'add':
        if (isEmpty) return this.#set(path, step.members);
        return this.#insert(node, step.at === 'last' ? node.children.at(-1) : undefined, step.members);
      case 'insert':
        if (node?.kind !== 'list') return;
        if (isEmpty) return this.#set(path, [...step.values]);
        return this.#insert(node, node.children.slice(0, step.at).at(-1), [...step.values]);
      case 'reorder':
        return node && this.#apply(reorderYamlItems(this.fragment, node, step.order));
      case 'append': {
        const values = [step.value, ...(step.more ?? [])];
        if (isEmpty) return this.#set(path, values);
        if (node.kind !== 'list') this.take({ op: 'wrap', path });
        return this.take({ op: 'add', path, members: values, at: 'last' });
      }
      case 'extend':
        return this.#extend(isEmpty ? undefined : node, step);
      case 'reword':
        return this.#reword(node, step);
      case 'move':
        return this.#move(step.from, path, () => this.#cut(step.from));
      case 'remove':
        return node?.parent && this.#apply(removeYamlMember(this.fragment, node, this.#style));
      case 'prune':
        return node && this.#prune(node, step);
      case 'rename':
        return node?.key && this.#replace(node.key, step.key);
      case 'wrap':
        return this.#move(path, [...path, step.key ?? 0], () =>
          this.#set(path, step.key === undefined ? [null] : { [step.key]: null }),
        );
      case 'unwrap':
        return this.#move([...path, step.key], path, () => {});
    }
  }

  /**
   * Takes steps for as long as each appends to a list in another object of the same depth, as when thousands of searches
   * are saved. The text is then read again just once. Returns those that it took.
   */
  appendAtOnce(steps: Iterable<YamlStep>): Change[] {
    const taken: Change[] = [];
    const edits = new Map<YamlNode, TextEdit>();
    let depth: number | undefined;
    for (const step of steps) {
      if (step.op !== 'append' || step.path.length !== (depth ??= step.path.length)) break;
      const { node, missing } = this.fragment.nearest(step.path);
      const holder = missing.length === 0 ? node.parent : node;
      const fits = missing.length <= 1 && node.kind === (missing.length === 0 ? 'list' : 'map');
      if (!holder || !fits || node.children.length === 0 || edits.has(holder)) break;
      const members = nest(missing, [step.value, ...(step.more ?? [])]);
      edits.set(holder, insertYamlMembers(this.fragment, node, node.children.at(-1), members, this.#style));
      taken.push(step);
    }
    if (edits.size > 0) this.#apply([...edits.values()]);
    return taken;
  }

  /** A comment that went with the text around it is put back above the member that was changed. */
  restoreComments(before: Fragment, path: Path): void {
    const kept = this.fragment.comments.map(({ text }) => text);
    const lost = before.comments
      .map(({ text }) => text)
      .filter((text) => !(kept.includes(text) && kept.splice(kept.indexOf(text), 1)));
    if (lost.length === 0) return;
    let { node } = this.fragment.nearest(path);
    while (isInFlow(node)) node = node.parent!;
    const start = node.memberStart;
    const text = withMargin(`${lost.join('\n')}\n`, columnOf(this.fragment.text, start), this.#style);
    this.#apply({ start, end: start, text: node.parent || isBlock(node) ? text : ` ${text}` });
  }

  #apply(edits: TextEdit | TextEdit[]): void {
    this.draft.apply([edits].flat());
    this.fragment = new Fragment(this.draft.text);
  }

  #replace(node: YamlNode, value: Json): void {
    this.#apply(replaceNode(this.fragment, node, pieceFor(value, node, this.#style), this.#style));
  }

  #insert(parent: YamlNode, sibling: YamlNode | undefined, members: Json): void {
    this.#apply(insertYamlMembers(this.fragment, parent, sibling, members, this.#style));
  }

  #set(path: Path, value: Json, after?: string): void {
    const { node, missing } = this.fragment.nearest(path);
    if (missing.length === 0 || node.children.length === 0) return this.#replace(node, nest(missing, value));
    const sibling = (after === undefined ? undefined : childAt(node, after)) ?? node.children.at(-1);
    this.#insert(node, sibling, nest(missing, value));
  }

  /** Each member but the last goes up to the next member or comment, so those edits do not depend on each other. */
  #prune({ children }: YamlNode, { path, keys }: Extract<Change, { op: 'prune' }>): void {
    const { text } = this.fragment;
    const unwanted = new Set(keys);
    const steps = children.map(({ key }, index) => key?.text ?? index);
    const edits = children.flatMap(({ memberStart: start, end }, index) => {
      const next = children[index + 1];
      if (!next || !unwanted.has(steps[index]!)) return [];
      return { start, end: end + text.slice(end, next.memberStart).search(/#|$/), text: '' };
    });
    this.#apply(edits);
    const last = steps.at(-1);
    if (last === undefined || !unwanted.has(last)) return;
    this.take({ op: 'remove', path: [...path, typeof last === 'number' ? last - edits.length : last] });
  }

  /** Its comments travel with it, so they must not stay too. */
  #cut(path: Path): void {
    this.#set(path, null);
    this.take({ op: 'remove', path });
  }

  #move(from: Path, to: Path, makeRoom: () => void): void {
    const moved = this.fragment.find(from);
    if (!moved) return;
    const clipping = clipPiece(this.fragment, moved);
    makeRoom();
    if (!this.fragment.find(to)) this.#set(to, null);
    const place = this.fragment.find(to)!;
    const fitsInFlow = moved.kind === 'alias' || isInFlow(moved) || /^(["'[{]|[\w.+-]+$)/.test(clipping.text);
    if (isInFlow(place) && !fitsInFlow) this.#replace(place, writtenValue(moved));
    else this.#apply(replaceNode(this.fragment, place, clipping, this.#style));
  }

  #extend(node: YamlNode | undefined, { path, parts, after }: Extract<Change, { op: 'extend' }>): void {
    const added = parts
      .map((part) => (typeof part === 'string' ? part : JSON.stringify(valueAt(this.fragment.value, part))))
      .join('');
    if (!node) return this.#set(path, added, after);
    const { opener, end } = node;
    const isQuoted = opener === '"' || opener === "'";
    const addition = (isQuoted && !/\S$/.test(node.text) ? '' : ' ') + added;
    const needsQuotes = opener === '' && (isInFlow(node) ? /[,[\]{}]|: | #/ : /: | #/).test(addition);
    if (needsQuotes) return this.#replace(node, node.text + addition);

    const at = isQuoted ? end - 1 : end;
    this.#apply({ start: at, end: at, text: escapeIn(node, addition) });
  }

  #reword(node: YamlNode | undefined, { path, value }: Extract<Change, { op: 'reword' }>): void {
    const written = node?.kind === 'scalar' ? this.draft.text.slice(node.start, node.end) : undefined;
    const edit = written && reword(written, node!.text, value, (text) => escapeIn(node!, text));
    if (edit) this.#apply(shiftEdits([edit], node!.start)[0]!);
    else this.#set(path, value);
  }
}
