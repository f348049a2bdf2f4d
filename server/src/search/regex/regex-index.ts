import type { Entry } from '../../model/entry.ts';
import { mapIncrementally } from '../../shared/list-diff.ts';
import { isSearchable, visitFields } from '../fields.ts';
import { isAscii } from '../words.ts';
import type { PythonPattern } from './python/pattern.ts';

interface Subjects {
  ascii: string[];
  other: string[];
}

/** `documented` is the name, the description, and the arguments' names and descriptions; `rest` is the other text. */
export type Scope = 'documented' | 'rest';

/** That a pattern might match these would be true of nearly every tool, and so say nothing. */
const IN_EVERY_TOOL = new Set('name description input_schema type object properties required string'.split(' '));
const NO_SUBJECTS: Subjects = { ascii: [], other: [] };

/** Matches patterns against a catalog's fields, each by itself, which decides what `^` and `$` mean. */
export class RegexIndex {
  readonly #gathered = mapIncrementally(gather);
  #subjects: readonly Record<Scope, Subjects>[] = [];

  sync(entries: readonly Entry[]): this {
    this.#subjects = this.#gathered(entries);
    return this;
  }

  matches(pattern: PythonPattern, position: number, scope: Scope): boolean {
    const { ascii, other } = this.#subjects[position]![scope];
    return pattern.testAnyAscii(ascii) || other.some((subject) => pattern.find(subject));
  }

  /** The positions of the first `most` tools that match. */
  find(pattern: PythonPattern, most = Infinity): number[] {
    const found: number[] = [];
    for (let position = 0; position < this.#subjects.length && found.length < most; position++) {
      if (this.matches(pattern, position, 'documented')) found.push(position);
    }
    return found;
  }

  /** The first `most` tools before `end` that match only in the rest of their schema. */
  findInRest(pattern: PythonPattern, most: number, end: number, matched: ReadonlySet<number>): number[] {
    const found: number[] = [];
    for (let position = 0; position < end && found.length < most; position++) {
      if (!matched.has(position) && this.matches(pattern, position, 'rest')) found.push(position);
    }
    return found;
  }
}

function gather(entry: Entry): Record<Scope, Subjects> {
  if (!isSearchable(entry)) return { documented: NO_SUBJECTS, rest: NO_SUBJECTS };
  const texts = { documented: new Set<string>(), rest: new Set<string>() };
  visitFields(entry.tool, (text, kind) => texts[kind === 'schema' ? 'rest' : 'documented'].add(text));
  const sort = (all: string[]): Subjects =>
    all.every(isAscii)
      ? { ascii: all, other: NO_SUBJECTS.other }
      : { ascii: all.filter(isAscii), other: all.filter((text) => !isAscii(text)) };
  return {
    documented: sort([...texts.documented]),
    rest: sort([...texts.rest].filter((text) => !IN_EVERY_TOOL.has(text))),
  };
}
