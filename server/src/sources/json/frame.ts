import type { Json, Path } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import type { Span } from '../../shared/span.ts';
import { countKeys, parseDraft, parseValue } from './parse.ts';
import { scanValue, skipTrivia } from './scanner.ts';
import { Tree } from './tree.ts';

/** One of the values that a file holds. A trace has one on each line. */
export interface FrameDocument extends Span {
  hasDuplicateKeys: boolean;
  trailingComma: number | undefined;
}

/** The text of a file with its lists of tools emptied: a request's other fields, saved searches, any wrapper. */
export class Frame {
  readonly text: string;
  /** Up to the first that is half typed. */
  readonly documents: FrameDocument[] = [];
  readonly values: Json[] = [];
  /** Where the document starts that is half typed, if one is. */
  readonly brokenAt: number | undefined;
  readonly tooDeep: boolean = false;
  readonly #treeOf = memoize(({ start, end }: Span) => new Tree(this.text, start, end));
  #draft: Json | undefined;

  constructor(text: string) {
    this.text = text;
    for (let start = skipTrivia(text, 0); ;) {
      const { status, end, keys, trailingComma } = scanValue(text, start);
      const next = skipTrivia(text, end);
      const endsWell =
        next === text.length || (text[start] === '{' && text[next] === '{' && text.slice(end, next).includes('\n'));
      const value = status === 'ok' && endsWell ? parseValue(text.slice(start, next)) : undefined;
      if (value === undefined) {
        this.brokenAt = start;
        this.tooDeep = status === 'too-deep';
        return;
      }
      this.values.push(value);
      this.documents.push({ start, end, hasDuplicateKeys: countKeys(value) < keys, trailingComma });
      if (next === text.length) return;
      start = next;
    }
  }

  /** Several documents count as the items of a list. */
  get hasSeveral(): boolean {
    return this.values.length + Number(this.brokenAt !== undefined) > 1;
  }

  get value(): Json | undefined {
    return this.brokenAt === undefined ? this.draft : undefined;
  }

  /** As much of the value as can be read while it is half typed. */
  get draft(): Json {
    if (this.hasSeveral) return this.values;
    return this.brokenAt === undefined
      ? this.values[0]!
      : (this.#draft ??= this.tooDeep ? null : parseDraft(this.text));
  }

  /** The document that a path from the root of the file leads into, and the rest of that path. */
  follow(path: Path): { tree: Tree; path: Path } {
    const document = this.documents[this.hasSeveral ? Number(path[0] ?? 0) : 0];
    const tree = document ? this.#treeOf(document) : new Tree(this.text, this.brokenAt);
    return { tree, path: this.hasSeveral ? path.slice(1) : path };
  }
}
