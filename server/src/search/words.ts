import { stem } from 'porter2';
import type { Span } from '../shared/span.ts';

/** NLTK's 179 English stop words. The npm packages that carry its list have the older one of 153. */
const STOP_WORDS = new Set(
  `a about above after again against ain all am an and any are aren aren't as at be because been before being below
  between both but by can couldn couldn't d did didn didn't do does doesn doesn't doing don don't down during each few
  for from further had hadn hadn't has hasn hasn't have haven haven't having he her here hers herself him himself his
  how i if in into is isn isn't it it's its itself just ll m ma me mightn mightn't more most mustn mustn't my myself
  needn needn't no nor not now o of off on once only or other our ours ourselves out over own re s same shan shan't
  she she's should should've shouldn shouldn't so some such t than that that'll the their theirs them themselves then
  there these they this those through to too under until up ve very was wasn wasn't we were weren weren't what when
  where which while who whom why will with won won't wouldn wouldn't y you you'd you'll you're you've your yours
  yourself yourselves`.split(/\s+/),
);

/** From the first to the last character of a run without white space that is not punctuation. */
const WORD = /[^\s\p{P}\p{S}](?:\S*[^\s\p{P}\p{S}])?/gu;

/** The same for ASCII, without the Unicode tables, which are slow to compile and to match. */
const ASCII_WORD = /[^\s!-/:-@[-`{-~](?:\S*[^\s!-/:-@[-`{-~])?/g;

export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

/** Words as the server sees them: `list_issues` and `e-mail` are one each. */
export function wordsOf(text: string): string[] {
  return text.match(isAscii(text) ? ASCII_WORD : WORD) ?? [];
}

const MAX_REMEMBERED = 50_000;
const knownStems = new Map<string, string>();

/** Nothing for a stop word. */
export function stemOf(word: string): string | undefined {
  let known = knownStems.get(word);
  if (known === undefined) {
    const lower = word.toLowerCase();
    if (knownStems.size >= MAX_REMEMBERED) knownStems.clear();
    knownStems.set(word, (known = STOP_WORDS.has(lower) ? '' : stem(lower)));
  }
  return known || undefined;
}

export function stemsOf(text: string): string[] {
  const stems: string[] = [];
  for (const word of wordsOf(text)) {
    const found = stemOf(word);
    if (found !== undefined) stems.push(found);
  }
  return stems;
}

/** The first word for each stem. Stop words are left out. */
export function distinctByStem(words: readonly string[]): string[] {
  return Array.from(Map.groupBy(words.filter(stemOf), stemOf).values(), ([first]) => first!);
}

/** Finds the words of a text that have one of the stems. */
export function stemFinder(stems: readonly string[]): (text: string) => (Span & { stem: string })[] {
  const wanted = new Set<string | undefined>(stems);
  return (text) => {
    const found: (Span & { stem: string })[] = [];
    let end = 0;
    for (const word of wordsOf(text)) {
      const start = text.indexOf(word, end);
      end = start + word.length;
      if (wanted.has(stemOf(word))) found.push({ stem: stemOf(word)!, start, end });
    }
    return found;
  };
}

/** The words that a person reads in an identifier, and the server does not. */
export function partsOf(identifier: string): string[] {
  const spaced = /\B[A-Z]/.test(identifier)
    ? identifier.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ')
    : identifier;
  return spaced.toLowerCase().match(isAscii(spaced) ? /[a-z\d]+/g : /[\p{L}\p{N}]+/gu) ?? [];
}

export const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
