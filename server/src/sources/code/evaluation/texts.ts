// Putting texts together, and the methods of strings in both languages.
import type { Node } from '../syntax.ts';
import type { Machine } from './machine.ts';
import { replacePattern } from './patterns.ts';
import {
  GAP,
  guess,
  isInDoubt,
  list,
  plainText,
  scalar,
  text,
  unknown,
  type Arguments,
  type Text,
  type Value,
} from './values.ts';

/** This many characters count as one step, which keeps a text that doubles itself within the limit. */
const CHARACTERS_PER_STEP = 20;

export function asText(machine: Machine, value: Value): Text {
  if (value.kind === 'text') return value;
  if (value.kind !== 'scalar') return guess(text(GAP, value.at));
  const written = value.value === null ? 'None' : String(value.value);
  const inPython = typeof value.value === 'boolean' ? written[0]!.toUpperCase() + written.slice(1) : written;
  return guess(text(machine.nothing === null ? inPython : String(value.value), value.at), value.isGuess ?? false);
}

export function concatenate(machine: Machine, values: readonly Value[], at: Node, separator = ''): Text {
  const from = values.map((value) => asText(machine, value));
  machine.spend(from.reduce((sum, { value }) => sum + value.length + separator.length, 0) / CHARACTERS_PER_STEP);
  return {
    kind: 'text',
    value: from.map(({ value }) => value).join(separator),
    at,
    from,
    tail: (from.findLast(({ value }) => value.trim() !== '') ?? from.at(-1))?.tail,
    isGuess: from.some(({ isGuess }) => isGuess),
  };
}

export function join(machine: Machine, items: Value | undefined, separator: Value, at: Node): Value {
  if (items?.kind !== 'list' || separator.kind !== 'text') return unknown(at);
  return guess(concatenate(machine, items.items, at, separator.value), isInDoubt(items) || separator.isGuess === true);
}

/** For a change to white space alone, after which the literal still ends the text. */
export function respaced(original: Text, value: string): Text {
  return { ...original, value, from: [original] };
}

export function dedent(value: string): string {
  const margin = (value.match(/^[ \t]*(?=\S)/gm) ?? []).reduce(
    (least, { length }) => Math.min(least, length),
    Infinity,
  );
  return value.replace(/^[ \t]+/gm, (spaces) => spaces.slice(margin));
}

/** As Python cleans a docstring, whose first line has no margin. */
export function cleanDoc(value: string): string {
  const [first, ...rest] = value.split('\n');
  return `${first!.trim()}\n${dedent(rest.join('\n'))}`.trim();
}

type TextMethod = (self: Text, given: Arguments, at: Node, machine: Machine) => Value | undefined;

/** A method that needs nothing but texts and numbers. */
function pure(compute: (self: string, ...rest: never[]) => string | boolean | string[]): TextMethod {
  return (self, { positional }, at, machine) => {
    const plain = positional.flatMap((each) => (each.kind === 'text' || each.kind === 'scalar' ? [each.value] : []));
    if (plain.length < positional.length) return undefined;
    machine.spend(self.value.length / CHARACTERS_PER_STEP);
    const result = compute(self.value, ...(plain as never[]));
    const derived = (value: string): Text => ({ kind: 'text', value, at, from: [self] });
    const value = Array.isArray(result)
      ? list(result.map(derived), at, machine.branch)
      : typeof result === 'string'
        ? derived(result)
        : scalar(result, at);
    return guess(
      value,
      [self, ...positional].some(({ isGuess }) => isGuess),
    );
  };
}

/** Python can be given the characters to take off, in place of white space. */
function trimming(ends: 'start' | 'end' | 'both'): TextMethod {
  const trim = (self: string, characters?: string): string => {
    const isKept = (character: string): boolean =>
      characters ? !characters.includes(character) : /\S/.test(character);
    let [start, end] = [0, self.length];
    if (ends !== 'end') while (start < end && !isKept(self[start]!)) start++;
    if (ends !== 'start') while (start < end && !isKept(self[end - 1]!)) end--;
    return self.slice(start, end);
  };
  return (self, given, ...rest) =>
    given.positional.length === 0 ? respaced(self, trim(self.value)) : pure(trim)(self, given, ...rest);
}

/** A replacement may make a text longer by a factor, which is paid for before it is made. */
const replaceAll: TextMethod = (self, { positional: [old, fresh, count] }, at, machine) => {
  if (old?.kind !== 'text' || fresh?.kind !== 'text' || count) return undefined;
  const pieces = self.value.split(old.value).map((piece) => text(piece, at));
  const joined = { ...concatenate(machine, pieces, at, fresh.value), from: [self] };
  return guess(
    joined,
    [self, old, fresh].some(({ isGuess }) => isGuess),
  );
};

const format: TextMethod = (self, { positional, named }, at, machine) => {
  let next = 0;
  const pieces = self.value.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index): Value => {
    if (index % 2 === 0 || piece === '{{' || piece === '}}') return text(index % 2 ? piece[0]! : piece, at);
    const key = piece.slice(1, -1);
    return (
      (key === '' ? positional[next++] : (positional[Number(key)] ?? named.members.get(key)?.value)) ?? unknown(at)
    );
  });
  const made = concatenate(machine, pieces, at);
  return guess({ ...made, from: [self, ...made.from!], tail: undefined }, self.isGuess ?? false);
};

const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

export function titleCase(words: string): string {
  return words.replace(/[a-z]+/gi, capitalize);
}

function alias(names: string, method: TextMethod): Record<string, TextMethod> {
  return Object.fromEntries(names.split(' ').map((name) => [name, method]));
}

export const TEXT_METHODS: Record<string, TextMethod> = {
  ...alias('trim strip', trimming('both')),
  ...alias('trimStart lstrip', trimming('start')),
  ...alias('trimEnd rstrip', trimming('end')),
  ...alias(
    'toLowerCase lower',
    pure((self) => self.toLowerCase()),
  ),
  ...alias(
    'toUpperCase upper',
    pure((self) => self.toUpperCase()),
  ),
  ...alias(
    'startsWith startswith',
    pure((self, start: string) => self.startsWith(start)),
  ),
  ...alias(
    'endsWith endswith',
    pure((self, end: string) => self.endsWith(end)),
  ),
  includes: pure((self, part: string) => self.includes(part)),
  slice: pure((self, start: number, end: number) => self.slice(start, end)),
  removeprefix: pure((self, start: string) => (self.startsWith(start) ? self.slice(start.length) : self)),
  removesuffix: pure((self, end: string) => (self.endsWith(end) ? self.slice(0, self.length - end.length) : self)),
  isupper: pure((self) => self !== self.toLowerCase() && self === self.toUpperCase()),
  charAt: pure((self, index: number) => self.charAt(index)),
  split: pure((self, separator?: string) =>
    separator === undefined ? self.trim().split(/\s+/) : self.split(separator),
  ),
  splitlines: pure((self) => self.split('\n')),
  capitalize: pure(capitalize),
  title: pure(titleCase),
  toString: (self: Text) => self,
  concat: (self, { positional }, at, machine) => concatenate(machine, [self, ...positional], at),
  join: (self, { positional }, at, machine) => join(machine, positional[0], self, at),
  format,
  replaceAll,
  replace(self, given, at, machine) {
    const [old, fresh] = given.positional;
    const isOnce = machine.nothing === undefined && self.value.split(plainText(old) ?? '').length > 2;
    const replaced =
      old?.kind === 'unknown'
        ? replacePattern(machine, self, old, fresh, at)
        : isOnce
          ? undefined
          : replaceAll(self, given, at, machine);
    // The text is otherwise most likely much as it was.
    return replaced ?? guess({ ...self, tail: undefined });
  },
};
