// New words on one tool can push another out of a search. This mends that, and gives up as few of them as it can.
import type { Bm25Index } from '../bm25/bm25-index.ts';
import { stemOf, stemsOf } from '../words.ts';
import { isSentence, listLine, MAX_WORDS, wordsOfLine } from './closing-line.ts';
import { isHelpedByWords, isMet, type Demand, type Results } from './demands.ts';
import type { Lines, Tried, Variant } from './variant.ts';
import { wordsToWin } from './word-choice.ts';

/** Of all the searches. Most repairs take under five, and one that takes more than this seldom ends with anything left. */
const MOST_RUNS = 20;

export interface Ground {
  /** What the changes start from. */
  start: Tried;
  /** What it meets, and what must therefore still be met. */
  kept: readonly Demand[];
  canChange: (name: string) => boolean;
}

/** A variant that meets all that is to be kept, with the results of those searches. Nothing if mending one keeps breaking others. */
export function* repair(ground: Ground, proposed: Variant): Generator<void, Tried | undefined> {
  const mending = new Mending(ground, proposed.lines);
  let variant = proposed;
  let suspects = ground.kept;
  let runs = 0;
  for (;;) {
    const results = yield* variant.run(suspects.map(({ goal }) => goal));
    const broken = suspects.filter((demand) => !isMet(demand, results));
    if (broken.length === 0 && suspects === ground.kept) return { variant, results };
    if (suspects === ground.kept && ++runs > MOST_RUNS) return undefined;
    // Only once those that broke are mended is it worth running all of them again.
    suspects = broken.length > 0 ? broken : ground.kept;
    if (broken.length > 0) variant = variant.with(mending.step(broken, { variant, results }, yield* variant.indexed()));
  }
}

class Mending {
  readonly #ground: Ground;
  readonly #lines: Map<string, string>;
  /** A word is given to a tool at most once, so the mending comes to an end. */
  readonly #given = new Map<string, Set<string | undefined>>();
  /** The tools whose lines the current step has changed. */
  readonly #touched = new Set<string>();

  constructor(ground: Ground, lines: Lines) {
    this.#ground = ground;
    this.#lines = new Map(lines);
    for (const name of this.#changed()) this.#given.set(name, new Set(this.#wordsOf(name).map(stemOf)));
  }

  step(broken: readonly Demand[], { variant, results }: Tried, index: Bm25Index): Lines {
    this.#touched.clear();
    for (const demand of broken) {
      const involved = [...demand.names, ...(results.get(demand.goal) ?? [])];
      if (involved.some((name) => this.#touched.has(name))) continue;
      if (!this.#defend(demand, variant, index)) this.#retreat(demand, results);
    }
    // Every added word shifts the average length a little, which can tip a near tie that no one line is to blame for.
    if (this.#touched.size === 0 && !this.#giveUpOn(this.#changed().filter((_name, place) => place % 2 === 0)))
      throw new Error('A saved pattern ran out of time, so it cannot be shown to keep passing.');
    return new Map(this.#lines);
  }

  /** Gives the tool that was pushed out one more word of the query. */
  #defend(demand: Demand, variant: Variant, index: Bm25Index): boolean {
    if (!isHelpedByWords(demand)) return false;
    const { start, canChange } = this.#ground;
    const name = demand.names.find((each) => start.results.get(demand.goal)!.includes(each))!;
    const words = this.#wordsOf(name);
    if (words.length >= MAX_WORDS || !canChange(name)) return false;
    const given = this.#given.get(name) ?? new Set();
    const word = wordsToWin(index, variant.catalog.named(name)!, demand.goal).find((each) => !given.has(stemOf(each)));
    if (word === undefined) return false;
    this.#given.set(name, given.add(stemOf(word)));
    this.#set(name, listLine([...words, word]));
    return true;
  }

  /** Takes back the least that can be to blame. */
  #retreat({ goal, names }: Demand, results: Results): boolean {
    const before = this.#ground.start.results.get(goal)!;
    const now = results.get(goal) ?? [];
    const arrivals = now.filter((name) => !before.includes(name));
    const departures = before.filter((name) => !now.includes(name));
    if (goal.search.mode === 'regex') return this.#giveUpOn([...arrivals, ...departures]);
    const stems = new Set<string | undefined>(stemsOf(goal.search.text));
    return (
      this.#takeWords(arrivals, stems) ||
      this.#takeWords(now, stems) ||
      this.#giveUpOn([...names, ...departures]) ||
      // A word that more tools hold counts for less.
      this.#takeWords(this.#changed(), stems)
    );
  }

  /** Whether any of the tools had gained one of the words. */
  #takeWords(names: readonly string[], stems: ReadonlySet<string | undefined>): boolean {
    let hasTaken = false;
    for (const name of names.filter((each) => this.#isChanged(each))) {
      const old = wordsOfLine(this.#ground.start.variant.lineOf(name));
      const words = this.#wordsOf(name);
      const left = words.filter((word) => !stems.has(stemOf(word)) || old.includes(word));
      if (left.length === words.length) continue;
      if (isSentence(this.#lines.get(name)!) || left.every((word) => old.includes(word))) this.#giveUpOn([name]);
      else this.#set(name, listLine(left));
      hasTaken = true;
    }
    return hasTaken;
  }

  /** Whether any of the tools had been changed. */
  #giveUpOn(names: readonly string[]): boolean {
    const changed = names.filter((name) => this.#isChanged(name));
    for (const name of changed) this.#set(name, this.#ground.start.variant.lines.get(name));
    return changed.length > 0;
  }

  #set(name: string, line: string | undefined): void {
    if (line === undefined) this.#lines.delete(name);
    else this.#lines.set(name, line);
    this.#touched.add(name);
  }

  #isChanged(name: string): boolean {
    return this.#lines.get(name) !== this.#ground.start.variant.lines.get(name);
  }

  #changed(): string[] {
    return [...this.#lines.keys()].filter((name) => this.#isChanged(name));
  }

  #wordsOf(name: string): string[] {
    return wordsOfLine(this.#lines.get(name) ?? this.#ground.start.variant.lineOf(name));
  }
}
