import { isDeepStrictEqual } from 'node:util';
import { isObject, own, type Json, type JsonObject } from '../../../shared/json.ts';
import { quote } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import type { TextEdit } from '../../../text/edits.ts';
import type { Dict, List, Member, Text, Value } from '../evaluation/values.ts';
import type { Notation } from '../language.ts';
import { encloses, textOf, type Container, type Node } from '../syntax.ts';
import { rearrange, type Rearrangement } from './containers.ts';
import { addWords, changeWords, isPlain, Renderer, replaceContent } from './literals.ts';

export const NOT_WRITTEN_OUT = 'That part is computed or built by a library, so it must be changed by hand.';

/** What the code may be changed for. */
export interface Mandate {
  /** Throws if a node must not be changed. */
  claim: (node: Node) => void;
  /** Throws if a variable serves other code than this value. */
  claimVariable: (name: string, literal: Node) => void;
  /** In how many places of the value that is being changed a node shows. */
  usesOf: (node: Node) => number;
  /** Whether what is taken out is written again elsewhere, and so must hold nothing but its value. */
  isMoving: boolean;
}

/** Turns the difference between two JSON values into edits to the code that made the first. Throws an `Obstacle` if it cannot. */
export class Writer {
  readonly #notation: Notation;
  readonly #mandate: Mandate;
  readonly #edits: TextEdit[] = [];
  readonly #rearrangements = new Map<Container, Rearrangement>();
  /** By a node and then by what is done to it, how many places have asked for that. */
  readonly #requests = new Map<Node, Map<string, number>>();

  constructor(notation: Notation, mandate: Mandate) {
    this.#notation = notation;
    this.#mandate = mandate;
  }

  finish(): TextEdit[] {
    for (const [node, counts] of this.#requests)
      if ([...counts.values()].some((count) => count < this.#mandate.usesOf(node)))
        throw new Obstacle('That part is used in another place of the tool too.');
    const rearranged = [...this.#rearrangements].flatMap(([container, rearrangement]) =>
      rearrange(container, rearrangement, this.rendererAt(container)).map((edit) => ({
        ...edit,
        file: container.file.path,
      })),
    );
    return [...this.#edits, ...rearranged];
  }

  add(node: Node, edit: TextEdit): void {
    if (this.#request(node, JSON.stringify(edit))) this.#edits.push({ ...edit, file: node.file.path });
  }

  rendererAt(node: Node): Renderer {
    return new Renderer(this.#notation, node);
  }

  /** `slot` is the item or pair in which the value is given. */
  change(value: Value, before: Json, after: Json, slot: Node | undefined): void {
    if (isDeepStrictEqual(before, after)) return;
    if (value.isGuess) throw new Obstacle(NOT_WRITTEN_OUT);
    if (value.kind === 'dict' && isObject(before) && isObject(after)) return this.changeMembers(value, before, after);
    if (value.kind === 'list' && Array.isArray(before) && Array.isArray(after))
      return this.#changeItems(value, before, after);
    if (value.kind === 'text' && typeof after === 'string') return this.#changeText(value, after);
    this.overwrite(value, after, slot);
  }

  overwrite(value: Value, after: Json, slot: Node | undefined): void {
    // A constant that is only referred to may serve other code as it is.
    const { at } = value;
    const isItself =
      'items' in at ? 'literal' in value && value.literal === at : value.kind !== 'text' || value.tail?.literal === at;
    if (value.isGuess || !slot || !encloses(slot, at) || !isItself || !isPlain(at)) throw new Obstacle(NOT_WRITTEN_OUT);
    this.#keepComments(at);
    this.add(at, { start: at.start, end: at.end, text: this.rendererAt(at).value(after) });
  }

  changeMembers(holder: Dict, before: JsonObject, after: JsonObject): void {
    const gone = Object.keys(before).filter((key) => own(after, key) === undefined);
    const keys = Object.keys(after);
    for (const [index, key] of keys.entries()) {
      const [old, fresh] = [own(before, key), after[key]];
      if (fresh === undefined) continue;
      const member = holder.members.get(key);
      const renamed = old === undefined ? gone.findIndex((other) => isDeepStrictEqual(before[other], fresh)) : -1;
      if (old !== undefined && member) this.change(member.value, old, fresh, member.written?.pair);
      else if (renamed >= 0) this.rename(holder.members.get(gone.splice(renamed, 1)[0]!), key);
      else this.insert(holder, key, fresh, index < keys.length - 1 ? keys[index - 1] : undefined);
    }
    for (const key of gone) this.remove(holder.members.get(key));
  }

  /** Without a key to follow, or where a spread could undo it, it goes last. */
  insert({ literal, members, isGuess }: Dict, key: string, value: Json, after?: string): void {
    if (!literal || isGuess || !hasBrackets(literal) || members.has(key)) throw new Obstacle(NOT_WRITTEN_OUT);
    const { items } = literal;
    if (items.some((item) => item.kind === 'pair' && item.key.kind === 'string' && item.key.parts[0] === key))
      throw new Obstacle(`There is a key named ${quote(key)} already.`);
    const previous = items.indexOf(members.get(after ?? '')?.written?.pair ?? literal);
    const isFree = previous >= 0 && items.slice(previous).every(({ kind }) => kind === 'pair');
    this.#addItem(
      literal,
      isFree ? previous : items.length - 1,
      this.rendererAt(literal).member(literal.kind, key, value),
    );
  }

  remove(member: Member | undefined): void {
    if (!member?.written || member.shadows) throw new Obstacle(NOT_WRITTEN_OUT);
    this.#removeItem(member.written.holder, member.written.pair);
  }

  rename(member: Member | undefined, key: string): void {
    const { pair, holder } = member?.written ?? {};
    if (!pair || !holder || member?.shadows || pair.key.kind !== 'string' || pair.value.kind === 'function')
      throw new Obstacle(NOT_WRITTEN_OUT);
    const written = this.rendererAt(holder).key(holder.kind, key);
    const isShorthand = pair.key.start === pair.value.start;
    if (pair.key.quote) this.add(pair, replaceContent(pair.key, key, this.#notation));
    else
      this.add(pair, {
        start: pair.start,
        end: pair.key.end,
        text: isShorthand ? `${written}: ${textOf(pair)}` : written,
      });
  }

  addToList(list: Value | undefined, value: Json, at: 'first' | 'last'): void {
    const literal = list?.kind === 'list' && !list.isGuess ? list.literal : undefined;
    if (!literal || !hasBrackets(literal)) throw new Obstacle(NOT_WRITTEN_OUT);
    this.#addItem(literal, at === 'first' ? -1 : literal.items.length - 1, this.rendererAt(literal).value(value));
  }

  addArgument(call: Container, value: Json): void {
    this.#addItem(call, call.items.length - 1, this.rendererAt(call).value(value));
  }

  #changeItems({ items, literal, isOpen }: List, before: Json[], after: Json[]): void {
    const slots =
      literal?.items.length === items.length && literal.items.every(({ kind }) => kind !== 'spread')
        ? literal.items
        : undefined;
    if (isOpen || items.length !== before.length) throw new Obstacle(NOT_WRITTEN_OUT);
    if (before.length === after.length)
      return items.forEach((item, index) => this.change(item, before[index]!, after[index]!, slots?.[index]));
    if (!slots || !hasBrackets(literal!)) throw new Obstacle(NOT_WRITTEN_OUT);
    // A list that is spread into another shows there by its items alone.
    for (const slot of slots) this.#mandate.claim(slot);
    let kept = 0;
    for (const [index, item] of before.entries()) {
      if (isDeepStrictEqual(item, after[kept])) kept++;
      else this.#removeItem(literal!, slots[index]!);
    }
    if (kept < Math.min(before.length, after.length)) throw new Obstacle(NOT_WRITTEN_OUT);
    for (const item of after.slice(kept))
      this.#addItem(literal!, slots.length - 1, this.rendererAt(literal!).value(item));
  }

  #changeText({ value, at, tail }: Text, after: string): void {
    if (!tail) throw new Obstacle(NOT_WRITTEN_OUT);
    const { literal, variable } = tail;
    this.#mandate.claim(literal);
    if (variable !== undefined) this.#mandate.claimVariable(variable, literal);
    if (after.startsWith(value)) {
      const words = (/\S/.test(value) && /\s$/.test(value.slice(-1)) ? ' ' : '') + after.slice(value.length);
      return this.add(literal, addWords(tail, words, this.#notation));
    }
    const reworded = changeWords(literal, value, after, this.#notation);
    if (reworded) return this.add(literal, reworded);
    if (literal !== at || !isPlain(literal) || tail.proseLines !== undefined) throw new Obstacle(NOT_WRITTEN_OUT);
    this.add(literal, replaceContent(literal, after, this.#notation));
  }

  /** Whether it is the first such request. Code that shows in several places is changed once, if all of them ask. */
  #request(node: Node, change: string): boolean {
    this.#mandate.claim(node);
    const counts = this.#requests.get(node) ?? new Map<string, number>();
    this.#requests.set(node, counts.set(change, (counts.get(change) ?? 0) + 1));
    return counts.get(change) === 1;
  }

  #keepComments(node: Node): void {
    if (node.file.hasCommentIn(node)) throw new Obstacle('It has a comment in it, which would be lost.');
  }

  #rearrangementOf(container: Container): Rearrangement {
    if (container.isBroken) throw new Obstacle('The code there is half typed.');
    if (!this.#rearrangements.has(container))
      this.#rearrangements.set(container, { removed: new Set(), added: new Map() });
    return this.#rearrangements.get(container)!;
  }

  #addItem(container: Container, index: number, text: string): void {
    const { added } = this.#rearrangementOf(container);
    if (this.#request(container, `add ${text}`)) added.set(index, [...(added.get(index) ?? []), text]);
  }

  #removeItem(container: Container, item: Node): void {
    if (this.#mandate.isMoving && !isPlain(item)) throw new Obstacle(NOT_WRITTEN_OUT);
    this.#keepComments(item);
    this.#mandate.claim(container);
    if (this.#request(item, 'remove')) this.#rearrangementOf(container).removed.add(item);
  }
}

/** A tuple of Python's may have none, and changes its meaning with one item. */
function hasBrackets({ kind, file, start }: Container): boolean {
  return file.text[start] === { list: '[', object: '{', arguments: '(' }[kind];
}
