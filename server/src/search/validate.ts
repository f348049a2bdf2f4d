import type { SearchProblem } from '../shared/preview.ts';
import { MAX_LIMIT, MAX_SEARCH_LENGTH, SEARCH_FIELD, type Search, type SearchMode } from '../shared/search.ts';
import { adviseOn } from './regex/pattern-advice.ts';
import { PythonPattern } from './regex/python/pattern.ts';
import { PatternError, Untranslatable } from './regex/python/syntax.ts';

const MAX_REMEMBERED = 4096;
const patterns = new Map<string, PythonPattern | SearchProblem>();

export function describeExcess(mode: SearchMode, text: string): string | undefined {
  const limit = MAX_SEARCH_LENGTH[mode];
  const length = text.length > limit ? Array.from(text).length : 0;
  return length > limit ? `The ${SEARCH_FIELD[mode]} is ${length} characters long; the limit is ${limit}.` : undefined;
}

export function isValidLimit(limit: unknown): boolean {
  return typeof limit === 'number' && Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT;
}

/** Why the API would refuse the search, if it would. */
export function findInvalidity({ mode, text, limit }: Search): SearchProblem | undefined {
  const invalid = (message: string): SearchProblem => ({ status: 'invalid', message });
  if (limit !== undefined && !isValidLimit(limit))
    return invalid(`The limit must be a whole number from 1 to ${MAX_LIMIT}.`);
  if ((mode === 'regex' ? text : text.trim()) === '') return invalid(`The ${SEARCH_FIELD[mode]} is empty.`);
  const excess = mode === 'task' ? undefined : describeExcess(mode, text);
  if (excess) return invalid(excess);
  const compiled = mode === 'regex' ? compilePattern(text) : undefined;
  return compiled && 'status' in compiled && compiled.status === 'invalid' ? compiled : undefined;
}

export function describeProblem({ message, advice }: SearchProblem): string {
  return advice ? `${message} ${advice}` : message;
}

export function compilePattern(source: string): PythonPattern | SearchProblem {
  if (patterns.size >= MAX_REMEMBERED) patterns.clear();
  if (!patterns.has(source)) patterns.set(source, compile(source));
  return patterns.get(source)!;
}

function compile(source: string): PythonPattern | SearchProblem {
  try {
    return new PythonPattern(source);
  } catch (error) {
    if (error instanceof Untranslatable) {
      return {
        status: 'declined',
        message: `This pattern cannot be previewed: it has ${error.message}. Run it on the API instead.`,
      };
    }
    if (!(error instanceof PatternError)) throw error;
    const { message, position } = error;
    const place = position === undefined ? '' : ` at position ${position}`;
    return {
      status: 'invalid',
      message: `Python refuses this pattern: ${message}${place}.`,
      position,
      advice: adviseOn(source),
    };
  }
}
