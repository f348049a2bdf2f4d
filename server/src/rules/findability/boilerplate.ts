import type { Entry } from '../../model/entry.ts';
import { partsOf, stemOf } from '../../search/words.ts';
import { memoize } from '../../shared/memo.ts';

export const MANY_TOOLS = 5;

/** A line break, the end of a sentence, or the bar or bracket after a label, as in "Depot | Scan a box". */
const BREAK = /\n|(?<=[.!?\]]) |(?<=。)| \| /;

const sentencesOf = memoize(({ kind, description = '' }: Entry): string[] =>
  kind === 'custom' ? [...new Set(description.split(BREAK).map((sentence) => sentence.trim()))].filter(Boolean) : [],
);

export interface Padded {
  entry: Entry;
  /** The description without what many tools share. */
  ownText: string;
  boilerplate: string[];
}

/** The tools whose descriptions have both sentences of their own and sentences that many other tools have too. */
export function* findPadded(entries: readonly Entry[], onFound: (padded: Padded) => void): Generator<void> {
  const counts = new Map<string, number>();
  for (const entry of entries) {
    for (const sentence of sentencesOf(entry)) counts.set(sentence, (counts.get(sentence) ?? 0) + 1);
    yield;
  }
  for (const entry of entries) {
    const sentences = sentencesOf(entry);
    const { own = [], boilerplate } = Object.groupBy(sentences, (sentence) =>
      counts.get(sentence)! >= MANY_TOOLS && !isAbout(entry, sentence) ? 'boilerplate' : 'own',
    );
    if (boilerplate && own.length > 0) onFound({ entry, ownText: own.join(' '), boilerplate });
    yield;
  }
}

/** Variants of one tool rightly share the sentence that says what they do. It has two words of their names. */
function isAbout({ name = '' }: Entry, sentence: string): boolean {
  const stemsIn = (text: string): Set<string> => new Set(partsOf(text).flatMap((word) => stemOf(word) ?? []));
  return stemsIn(name).intersection(stemsIn(sentence)).size >= 2;
}
