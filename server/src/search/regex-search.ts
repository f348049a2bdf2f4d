import type { Entry } from '../catalog/entry.ts';
import { isSearchable, visitFields } from './fields.ts';
import { isAscii, type PythonPattern } from './python/pattern.ts';

interface Subjects {
  ascii: string[];
  other: string[];
}

/** `documented` is the name, the description, and the arguments' names and descriptions; `rest` is the other text. */
export type Scope = 'documented' | 'rest';

const subjectsByScope = { documented: new WeakMap<Entry, Subjects>(), rest: new WeakMap<Entry, Subjects>() };

/** Each field is matched by itself, which decides what `^` and `$` mean. */
export function matchesEntry(pattern: PythonPattern, entry: Entry, scope: Scope = 'documented'): boolean {
  const { ascii, other } = subjectsOf(entry, scope);
  for (const subject of ascii) if (pattern.testAscii(subject)) return true;
  for (const subject of other) if (pattern.find(subject)) return true;
  return false;
}

/** In the order of the list, up to `most`. */
export function findMatching(
  pattern: PythonPattern,
  entries: readonly Entry[],
  most: number,
  scope: Scope = 'documented',
): (Entry & { name: string })[] {
  const found: (Entry & { name: string })[] = [];
  for (const entry of entries) {
    if (isSearchable(entry) && matchesEntry(pattern, entry, scope) && found.push(entry) >= most) break;
  }
  return found;
}

/** Gathers the fields ahead of a search, so that doing so is not counted against the pattern's time limit. */
export function prepare(entries: readonly Entry[]): void {
  for (const entry of entries) subjectsOf(entry, 'documented');
}

function subjectsOf(entry: Entry, scope: Scope): Subjects {
  let subjects = subjectsByScope[scope].get(entry);
  if (subjects) return subjects;
  const texts = new Set<string>();
  visitFields(entry.tool, (text, kind) => {
    if ((kind === 'schema') === (scope === 'rest')) texts.add(text);
  });
  subjects = { ascii: [], other: [] };
  for (const text of texts) subjects[isAscii(text) ? 'ascii' : 'other'].push(text);
  subjectsByScope[scope].set(entry, subjects);
  return subjects;
}
