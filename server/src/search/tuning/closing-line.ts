// The one line that Toolwright adds to a description, and knows again by its lead.
import type { Change } from '../../model/change.ts';
import { distinctByStem, stemOf, wordsOf } from '../words.ts';

/** With its lead, a line has at most 12 words. */
export const MAX_WORDS = 11;

/** The hyphen makes each lead one word that no query holds, and that no author's own "Keywords:" is taken for. */
const LIST_LEAD = 'Search-terms:';
const SENTENCE_LEAD = 'Search-hint:';
const LIST = String.raw`${LIST_LEAD}\s+(?:[^\s,.]+,\s+){0,${MAX_WORDS - 1}}[^\s,.]+`;
const SENTENCE = String.raw`${SENTENCE_LEAD}(?: [^\s.]+){1,${MAX_WORDS}}`;
/** Only the exact form, so that no text of the author's is taken for a part of it. In a docstring, sections follow it. */
const LINE = new RegExp(String.raw`(?<!\S)(?:${LIST}|${SENTENCE})\.(?!\S)`);

export function listLine(words: readonly string[]): string {
  return `${LIST_LEAD} ${words.join(', ')}.`;
}

/** Nothing unless it is one short sentence of plain words, which a later run will know again. */
export function sentenceLine(sentence: string): string | undefined {
  const line = `${SENTENCE_LEAD} ${sentence.trim().replace(/\.$/, '').replace(/\s+/g, ' ')}.`;
  return lineOf(line) === line && /^[\p{L}\p{M}\s,'’-]+\.?$/u.test(sentence.trim()) ? line : undefined;
}

export function isSentence(line: string): boolean {
  return line.startsWith(SENTENCE_LEAD);
}

export function lineOf(description: string | undefined): string | undefined {
  return LINE.exec(description ?? '')?.[0];
}

/** The words that a search can match. */
export function wordsOfLine(line: string | undefined): string[] {
  return wordsOf(line?.toLowerCase() ?? '')
    .slice(1)
    .filter(stemOf);
}

/** A line with more words. Where there is no room for them, the last of those that it had give way. */
export function withMoreWords(line: string | undefined, more: readonly string[]): string {
  const added = distinctByStem(more).slice(0, MAX_WORDS);
  const stems = new Set(added.map(stemOf));
  const kept = wordsOfLine(line).filter((word) => !stems.has(stemOf(word)));
  return listLine([...kept.slice(0, MAX_WORDS - added.length), ...added]);
}

export function withoutLine(description: string): string {
  return description.replace(LINE, '');
}

/** Gives a description this line, in the place of the one that it has. */
export function changeOfLine(description: string | undefined, line: string): Change {
  const path = ['description'];
  // Words on the line of a closing fence would keep a block of code open.
  const start = description?.trimEnd().endsWith('```') ? '\n' : '';
  if (lineOf(description) === undefined) return { op: 'extend', path, parts: [start + line], after: 'name' };
  return { op: 'reword', path, value: description!.replace(LINE, () => line) };
}
