// Regular expressions. One that the code holds could take any time, so only the plainest are applied.
import { textOf, type Node } from '../syntax.ts';
import type { Machine } from './machine.ts';
import { guess, plainText, scalar, type Text, type Value } from './values.ts';

const MAX_PATTERN_LENGTH = 60;
const MAX_TEXT_LENGTH = 2500;
/** With one repetition, a pattern's work grows at worst with the square of the text's length. */
const COMPARISONS_PER_STEP = 1000;

/** It has at most one repetition, which is not of a group, at most one alternative, and no reference to a group. */
function isPlain(source: string): boolean {
  const operators = source.replace(/\\[^1-9k]|\[(?:\\.|[^\]\\])*\]|(?<=\()\?(?:[:=!]|<[=!])/g, '_');
  return source.length <= MAX_PATTERN_LENGTH && !/\\|\)[*+?{]|[*+?{].*[*+?{]|\|.*\|/.test(operators);
}

/** Of a literal in JavaScript, or of a text in Python. Nothing if it is not safe to apply to `subject`. */
function compile(machine: Machine, pattern: Value, subject: Text): RegExp | undefined {
  const isLiteral = pattern.kind === 'unknown' && pattern.name === 'RegExp';
  const source = plainText(isLiteral ? pattern.index : pattern);
  const { length } = subject.value;
  if (source === undefined || pattern.isGuess || !isPlain(source) || length > MAX_TEXT_LENGTH) return undefined;
  machine.spend(length ** 2 / COMPARISONS_PER_STEP);
  try {
    return new RegExp(source, isLiteral ? textOf(pattern.at).split('/').at(-1) : 'g');
  } catch {
    return undefined;
  }
}

export function testPattern(machine: Machine, pattern: Value, subject: Value | undefined, at: Node): Value | undefined {
  if (subject?.kind !== 'text') return undefined;
  const compiled = compile(machine, pattern, subject);
  return compiled && guess(scalar(compiled.test(subject.value), at), subject.isGuess ?? false);
}

export function replacePattern(
  machine: Machine,
  subject: Text,
  pattern: Value | undefined,
  fresh: Value | undefined,
  at: Node,
): Value | undefined {
  // What stands for the whole text before or after a match would multiply it.
  if (!pattern || fresh?.kind !== 'text' || fresh.value.length > MAX_PATTERN_LENGTH || /\$[`']/.test(fresh.value))
    return undefined;
  const compiled = compile(machine, pattern, subject);
  if (!compiled) return undefined;
  const value = subject.value.replace(compiled, fresh.value);
  if (value === subject.value) return guess(subject, fresh.isGuess ?? false);
  return { kind: 'text', value, at, from: [subject], isGuess: subject.isGuess || fresh.isGuess };
}
