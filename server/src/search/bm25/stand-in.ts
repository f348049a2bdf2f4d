import type { Entry } from '../../model/entry.ts';
import { visitFields, type FieldVisitor } from '../fields.ts';

/** The search tool's own text is not public. These words and their counts are fitted to the searches that returned it. */
const KNOWN_WORDS = 'query query query function';
const OTHER_WORDS = 40;

export const STAND_IN_NOTE =
  'The search tool competes for a place like any other tool. Its text is not public, so a stand-in is ranked.';

export function hasStandInText({ builtIn }: Entry): boolean {
  return builtIn?.search === 'bm25';
}

/** Visits the text by which BM25 ranks an entry. */
export function visitRankedText(entry: Entry, visit: FieldVisitor): void {
  visitFields(entry.tool, visit);
  if (hasStandInText(entry)) visit(KNOWN_WORDS, 'stand-in text');
}

/** Words that add to an entry's length, and that no query is known to match. */
export function unknownWordsOf(entry: Entry): number {
  return hasStandInText(entry) ? OTHER_WORDS : 0;
}
