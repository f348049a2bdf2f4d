import type { Json } from '../protocol.ts';
import { countKeys, parseDraft, parseValue } from './parse.ts';
import { scanValue, skipTrivia } from './scanner.ts';
import { Tree } from './tree.ts';

/** The file with its list of tools emptied: a request's other fields, saved searches, any wrapper. */
export class Frame {
  readonly text: string;
  /** Absent while it is half typed. */
  readonly value: Json | undefined;
  readonly tooDeep: boolean;
  readonly hasDuplicateKeys: boolean;
  readonly trailingComma: number | undefined;
  /** More objects follow on lines of their own, as in a log of requests. */
  readonly isFirstOfMany: boolean;
  #tree: Tree | undefined;
  #draft: Json | undefined;

  constructor(text: string) {
    const start = skipTrivia(text, 0);
    const scan = scanValue(text, start);
    const next = skipTrivia(text, scan.end);
    const whole = scan.status === 'ok';
    this.text = text;
    this.value = whole && next === text.length ? parseValue(text.slice(start)) : undefined;
    this.tooDeep = scan.status === 'too-deep';
    this.hasDuplicateKeys = this.value !== undefined && countKeys(this.value) < scan.keys;
    this.trailingComma = scan.trailingComma;
    this.isFirstOfMany = whole && text[next] === '{' && text.slice(scan.end, next).includes('\n');
  }

  /** As much of the value as can be read while it is half typed. */
  get draft(): Json | undefined {
    return this.value ?? (this.#draft ??= this.tooDeep ? null : parseDraft(this.text));
  }

  get tree(): Tree {
    return (this.#tree ??= new Tree(this.text));
  }
}
