import type { Span } from '../../shared/span.ts';

/** The letter of an escape such as `\n` is matched first, so that it does not join the word after it. */
const TOKEN = /\\[nrt]|[\p{L}\p{N}_]+/gu;
/** Enough to tell one sentence from another, and few enough to come before most computed parts. */
export const TELLING_WORDS = 6;

export interface Match extends Span {
  /** How many words in a row. */
  length: number;
}

export function wordsOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter((token) => !token.startsWith('\\'));
}

/**
 * The words of a file in any language. Comparing words alone finds a text whatever quotes, escapes, comment marks and
 * concatenation lie between them.
 */
export class WordIndex {
  readonly #words: string[] = [];
  readonly #starts: number[] = [];
  readonly #positions = new Map<string, number[]>();

  constructor(text: string) {
    for (const { 0: word, index } of text.matchAll(TOKEN)) {
      if (word.startsWith('\\')) continue;
      const positions = this.#positions.get(word);
      if (positions) positions.push(this.#words.length);
      else this.#positions.set(word, [this.#words.length]);
      this.#words.push(word);
      this.#starts.push(index);
    }
  }

  get vocabulary(): Iterable<string> {
    return this.#positions.keys();
  }

  /** Each place where the first telling words stand, in the order of the text. */
  find(words: readonly string[]): Match[] {
    const telling = words.slice(0, TELLING_WORDS);
    if (telling.length === 0 || !telling.every((word) => this.#positions.has(word))) return [];
    const lists = telling.map((word) => this.#positions.get(word)!);
    const rarest = lists.reduce((shortest, list) => (list.length < shortest.length ? list : shortest));
    const offset = lists.indexOf(rarest);
    return rarest.flatMap((position) => {
      const first = position - offset;
      let length = 0;
      while (length < words.length && this.#words[first + length] === words[length]) length++;
      if (length < telling.length) return [];
      const last = first + length - 1;
      return { start: this.#starts[first]!, end: this.#starts[last]! + this.#words[last]!.length, length };
    });
  }
}
