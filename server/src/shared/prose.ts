// How names, values and counts are written in messages.
import { closest, distance } from 'fastest-levenshtein';
import type { Json } from './json.ts';

const MAX_QUOTED = 80;

/** As JSON, which keeps a user's line breaks and quotes from passing for part of the message. */
export function quote(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED - 2).toWellFormed()}…${text.at(-1)}` : text;
}

/** `toLocaleString` would load locale data, which costs a small command a fifth of its time. */
export function thousands(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${thousands(count)} ${count === 1 ? noun : many}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** "a, b and c"; with a larger `total`, "a, b and 3 more". */
export function listOf(items: readonly string[], total = items.length): string {
  return join(total > items.length ? [...items, `${thousands(total - items.length)} more`] : items, 'and');
}

export function oneOf(items: readonly string[]): string {
  return join(items, 'or');
}

function join(items: readonly string[], word: string): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;
}

export interface Suggestion {
  text: string;
  /** It differs only in case and separators, as `deferLoading` does from `defer_loading`. */
  evident: boolean;
}

export function suggest(written: string, known: readonly string[]): Suggestion | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const wanted = bare(written);
  const same = known.find((text) => bare(text) === wanted);
  if (same !== undefined) return { text: same, evident: true };
  const near = known.length > 0 && written.length < 200 ? closest(written, known) : undefined;
  if (near === undefined) return undefined;
  // Two swapped letters are one slip, though they count as two edits.
  const letters = (text: string): string => text.split('').sort().join('');
  const allowed = letters(written) === letters(near) ? 2 : Math.min(2, written.length / 3);
  return distance(written, near) <= allowed ? { text: near, evident: false } : undefined;
}

export function byLikeness(written: string, known: readonly string[]): string[] {
  const start = written.slice(0, MAX_QUOTED);
  return known.toSorted((a, b) => distance(start, a) - distance(start, b));
}

export function didYouMean(suggestion: Suggestion | undefined): string {
  return suggestion ? ` Did you mean ${quote(suggestion.text)}?` : '';
}

export function ordinal(rank: number): string {
  const suffix = rank % 100 >= 11 && rank % 100 <= 13 ? undefined : ['th', 'st', 'nd', 'rd'][rank % 10];
  return thousands(rank) + (suffix ?? 'th');
}
