import type { Cursor } from './cursor.ts';
import { PatternError, type Flags } from './syntax.ts';

export const FLAG_LETTER = /^[aiLmstux]$/;

export interface InlineFlags {
  on: string;
  off: string;
  /** `(?i)` rather than `(?i:…)`. */
  global: boolean;
}

/** `first` is the token after `(?`, already taken. */
export function readInlineFlags(cursor: Cursor, first: string): InlineFlags {
  const fail = (reason: string, back = 0): never => {
    throw new PatternError(`bad inline flags: ${reason}`, cursor.position - back);
  };
  const takeLetter = (stops: string, missing: string): string => {
    const start = cursor.position;
    const token = cursor.takeOr(missing);
    if (FLAG_LETTER.test(token) || stops.includes(token)) return token;
    throw new PatternError(/^\p{L}$/u.test(token) ? 'unknown flag' : missing, start);
  };

  let on = '';
  let off = '';
  let token = first;
  for (; FLAG_LETTER.test(token); token = takeLetter(')-:', 'missing -, : or )')) {
    if (token === 'L') fail("cannot use 'L' flag with a str pattern");
    on += token;
    if (on.includes('a') && on.includes('u')) fail("flags 'a', 'u' and 'L' are incompatible");
  }
  if (token === ')') return { on, off, global: true };
  if (on.includes('t')) fail('cannot turn on global flag', 1);
  if (token === '-') {
    for (token = takeLetter('', 'missing flag'); token !== ':'; token = takeLetter(':', 'missing :')) {
      if ('auL'.includes(token)) fail("cannot turn off flags 'a', 'u' and 'L'");
      off += token;
    }
  }
  if (off.includes('t')) fail('cannot turn off global flag', 1);
  if (Array.from(on).some((letter) => off.includes(letter))) fail('flag turned on and off', 1);
  return { on, off, global: false };
}

export function applyFlags(flags: Flags, { on, off }: InlineFlags): Flags {
  const set = (letter: string, current: boolean): boolean => on.includes(letter) || (current && !off.includes(letter));
  return {
    ignoreCase: set('i', flags.ignoreCase),
    multiline: set('m', flags.multiline),
    dotAll: set('s', flags.dotAll),
    verbose: set('x', flags.verbose),
    ascii: set('a', flags.ascii) && !on.includes('u'),
  };
}
