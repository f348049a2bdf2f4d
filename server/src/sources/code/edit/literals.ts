// Writing values as a language spells them.
import type { Json } from '../../../shared/json.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { shiftEdits, type TextEdit } from '../../../text/edits.ts';
import { reword } from '../../../text/rewording.ts';
import type { Tail } from '../evaluation/values.ts';
import type { Notation } from '../language.ts';
import { textOf, type Container, type Node, type StringNode } from '../syntax.ts';

const IDENTIFIER = /^[A-Za-z_]\w*$/;
/** Python is the language that has named arguments. */
const RESERVED = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
/** What would join the next character in a substitution or an escape. */
const OPEN_END = /(?:\$|\\[0-7]{1,2})$/;

/** Writes in the manner of the code around a place. */
export class Renderer {
  readonly #notation: Notation;
  readonly #quote: string;
  readonly #hasBareKeys: boolean;

  constructor(notation: Notation, near: Node) {
    const around = near.file.text.slice(Math.max(0, near.start - 200), near.start + 1000);
    const count = (pattern: RegExp): number => around.match(pattern)?.length ?? 0;
    const keys = 'items' in near ? near.items.flatMap((item) => (item.kind === 'pair' ? item.key : [])) : [];
    this.#notation = notation;
    this.#quote = count(/[:=(,[] ?'/g) > count(/[:=(,[] ?"/g) ? "'" : '"';
    this.#hasBareKeys =
      notation.allowsBareKeys && (keys.length === 0 || keys.some((key) => IDENTIFIER.test(textOf(key))));
  }

  value(value: Json): string {
    if (typeof value === 'string')
      return this.#quote + escapeIn({ quote: this.#quote, prefix: '' }, value, this.#notation) + this.#quote;
    if (typeof value === 'number') return String(value);
    if (typeof value !== 'object' || value === null) return this.#notation.constant(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.value(item)).join(', ')}]`;
    const members = Object.entries(value).flatMap(([key, member]) =>
      member === undefined ? [] : this.member('object', key, member),
    );
    return `{${members.length > 0 ? this.padded(members.join(', ')) : ''}}`;
  }

  /** For all that stands between braces. */
  padded(members: string): string {
    return this.#notation.allowsBareKeys ? ` ${members} ` : members;
  }

  key(holder: Container['kind'], key: string): string {
    // Written in an object, this key would set its prototype.
    if (key === '__proto__' || (holder === 'arguments' && (!IDENTIFIER.test(key) || RESERVED.has(key))))
      throw new Obstacle('The key cannot be written there.');
    return holder === 'arguments' || (this.#hasBareKeys && IDENTIFIER.test(key)) ? key : this.value(key);
  }

  member(holder: Container['kind'], key: string, value: Json): string {
    return `${this.key(holder, key)}${holder === 'arguments' ? '=' : ': '}${this.value(value)}`;
  }
}

export function escapeIn(literal: Pick<StringNode, 'quote' | 'prefix'>, text: string, notation: Notation): string {
  const escaped = notation.escape(text, literal);
  if (escaped === undefined) throw new Obstacle('A raw string cannot hold this text.');
  return escaped;
}

function contentOf({ start, end, quote, prefix }: StringNode): { start: number; end: number } {
  return { start: start + prefix.length + quote.length, end: end - quote.length };
}

export function replaceContent(literal: StringNode, text: string, notation: Notation): TextEdit {
  return { ...contentOf(literal), text: escapeIn(literal, text, notation) };
}

/** Where writing it anew would lose its layout or its substitutions. Nothing otherwise, or if the words are not in it. */
export function changeWords(
  literal: StringNode,
  before: string,
  after: string,
  notation: Notation,
): TextEdit | undefined {
  const { start, end } = contentOf(literal);
  const written = literal.file.text.slice(start, end);
  if (written === notation.escape(before, literal)) return undefined;
  const edit = reword(written, before, after, (text) => escapeIn(literal, text, notation));
  return edit && shiftEdits([edit], start)[0];
}

/** After its last word, so that the closing quote keeps its own line. */
export function addWords({ literal, proseLines }: Tail, words: string, notation: Notation): TextEdit {
  const { start, end } = contentOf(literal);
  let content = literal.file.text.slice(start, end);
  if (proseLines !== undefined) {
    const margin = content.length - content.trimStart().length;
    content = content.slice(0, margin) + content.slice(margin).split('\n', proseLines).join('\n');
    if (content.includes('\\') && !/r/i.test(literal.prefix))
      throw new Obstacle('An escape in the docstring hides where its summary ends.');
  }
  let kept = content.trimEnd();
  while (!/r/i.test(literal.prefix) && /(?<!\\)\\n$/.test(kept.slice(-3))) kept = kept.slice(0, -2).trimEnd();
  if (/^[{\d]/.test(words) && OPEN_END.test(kept.slice(-3))) throw new Obstacle('The text cannot be continued there.');
  if (kept.endsWith('```') && !words.includes('\n')) throw new Obstacle('The text ends in a block of code there.');
  // After a backslash, the white space is a part of an escape.
  const at = start + (kept.endsWith('\\') ? content : kept).length;
  return { start: at, end: at, text: escapeIn(literal, words, notation) };
}

/** Whether it is written out in full, so that writing its value anew loses no name, call or digit. */
export function isPlain(node: Node): boolean {
  switch (node.kind) {
    case 'constant':
      return typeof node.value !== 'number' || Math.abs(node.value) <= Number.MAX_SAFE_INTEGER;
    case 'string':
      return node.parts.every((part) => typeof part === 'string' || isPlain(part));
    case 'unary':
      return node.operator === '-' && isPlain(node.value);
    case 'group':
      return isPlain(node.value);
    case 'pair':
      return isPlain(node.key) && isPlain(node.value);
    case 'list':
    case 'object':
      return node.items.every(isPlain);
    default:
      return false;
  }
}
