// Which words would serve a tool best. The weights were chosen on random splits of three public sets of queries.
import type { Entry } from '../../model/entry.ts';
import type { Bm25Index } from '../bm25/bm25-index.ts';
import { visitFields } from '../fields.ts';
import { distinctByStem, partsOf, stemOf, stemsOf } from '../words.ts';
import { lineOf, wordsOfLine } from './closing-line.ts';
import type { Goal } from './demands.ts';
import { isPlainWord, usableWords } from './usable-words.ts';

/** Fewer than a line can hold, which leaves room to mend a search that another tool's line breaks. */
const FIRST_WORDS = 9;
const WEIGHT_OF_MISS = 1.25;
/** A word that was seen once may never come again, while one that was seen twice is a habit. */
const DISCOUNT = 0.5;
/** A word that adds less than this share of what the best one adds is not worth its tokens. */
const LEAST_SHARE = 0.1;

/** The searches that expect a tool. */
export interface Evidence {
  missed: readonly Goal[];
  found: readonly Goal[];
}

/** By what each word adds to the tool's score, times how often it is asked for. Best first. */
export function chooseWords(index: Bm25Index, entry: Entry, { missed, found }: Evidence): string[] {
  const line = wordsOfLine(lineOf(entry.description));
  const lackedOfName = distinctByStem(partsOf(entry.name!)).filter(
    (word) => isPlainWord(word) && !index.holds(entry, stemOf(word)!),
  );
  const sources = [
    ...missed.map((goal) => ({ words: wordsIn(index, goal), weight: WEIGHT_OF_MISS })),
    ...found.map((goal) => ({ words: wordsIn(index, goal), weight: 1 })),
    { words: distinctByStem([...lackedOfName, ...line]), weight: 1 },
  ];
  const byStem = Map.groupBy(
    sources.flatMap(({ words, weight }) => words.map((word) => ({ word, weight }))),
    ({ word }) => stemOf(word)!,
  );
  const gainOf = gainsFor(index, entry, line);
  const scored = Array.from(byStem, ([stem, uses]) => ({
    word: uses[0]!.word,
    score: gainOf(stem) * uses.reduce((sum, { weight }) => sum + weight, -DISCOUNT),
  })).sort((a, b) => b.score - a.score);
  return scored
    .filter(({ score }) => score >= LEAST_SHARE * scored[0]!.score)
    .slice(0, FIRST_WORDS)
    .map(({ word }) => word);
}

/** The words of one search that the tool's line lacks, by what each adds to its score. Best first. */
export function wordsToWin(index: Bm25Index, entry: Entry, goal: Goal): string[] {
  const inLine = new Set(wordsOfLine(lineOf(entry.description)).map(stemOf));
  const gainOf = gainsFor(index, entry, []);
  return wordsIn(index, goal)
    .filter((word) => !inLine.has(stemOf(word)))
    .sort((a, b) => gainOf(stemOf(b)!) - gainOf(stemOf(a)!));
}

function wordsIn(index: Bm25Index, { search }: Goal): string[] {
  return distinctByStem(usableWords(search.text, (stem) => index.toolsWith(stem) > 0));
}

/** What one more mention of a stem would add to a score, once the `replaced` words are gone. */
function gainsFor(index: Bm25Index, entry: Entry, replaced: readonly string[]): (stem: string) => number {
  const counts = new Map<string, number>();
  const count = (stem: string, step: number): unknown => counts.set(stem, (counts.get(stem) ?? 0) + step);
  visitFields(entry.tool, (text) => stemsOf(text).forEach((stem) => count(stem, 1)));
  for (const word of replaced) count(stemOf(word)!, -1);
  const length = index.lengthOf(entry);
  return (stem) => {
    const held = counts.get(stem) ?? 0;
    return index.weigh(stem, held + 1, length) - index.weigh(stem, held, length);
  };
}
