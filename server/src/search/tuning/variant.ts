import type { Catalog } from '../../model/catalog.ts';
import type { Change } from '../../model/change.ts';
import { memoize } from '../../shared/memo.ts';
import { DEFAULT_LIMIT } from '../../shared/search.ts';
import type { Bm25Index } from '../bm25/bm25-index.ts';
import { Searcher } from '../searcher.ts';
import { stemsOf } from '../words.ts';
import { changeOfLine, lineOf, withoutLine } from './closing-line.ts';
import type { Goal, Results } from './demands.ts';

/** By a tool's name. */
export type Lines = ReadonlyMap<string, string>;

export interface Tried {
  variant: Variant;
  results: Results;
}

/** Each query is run dozens of times, and splitting it takes as long as ranking. */
const stemsIn = memoize(({ search }: Goal) => stemsOf(search.text));

/** A catalog with some closing lines tried out. Its variants share one index, so each costs only the tools that differ. */
export class Variant {
  readonly lines: Lines;
  readonly #original: Catalog;
  readonly #searcher: Searcher;

  private constructor(original: Catalog, lines: Lines, searcher: Searcher) {
    this.#original = original;
    this.lines = lines;
    this.#searcher = searcher;
  }

  static of(catalog: Catalog): Variant {
    return new Variant(catalog, new Map(), new Searcher(catalog));
  }

  get catalog(): Catalog {
    return this.#searcher.catalog;
  }

  *indexed(): Generator<void, Bm25Index> {
    yield* this.#searcher.bm25.indexInSteps();
    return this.#searcher.bm25.index;
  }

  lineOf(name: string): string | undefined {
    return lineOf(this.catalog.named(name)!.description);
  }

  /** With these lines in the place of those that this variant has. */
  with(lines: Lines): Variant {
    const differing = [...new Set([...this.lines.keys(), ...lines.keys()])].filter(
      (name) => this.lines.get(name) !== lines.get(name),
    );
    const catalog = this.#changed(differing, (name) => {
      const { description } = this.#original.named(name)!;
      const path = ['description'];
      const restore: Change =
        description === undefined ? { op: 'remove', path } : { op: 'set', path, value: description };
      return lines.has(name) ? [restore, changeOfLine(description, lines.get(name)!)] : [restore];
    });
    return new Variant(this.#original, lines, new Searcher(catalog, this.#searcher));
  }

  /** The catalog as it was before it was ever tuned. */
  untuned(): Variant {
    const tuned = this.catalog.entries.flatMap(({ name, description }) => (lineOf(description) && name) || []);
    const catalog = this.#changed([...new Set(tuned)], (name) => [
      { op: 'set', path: ['description'], value: withoutLine(this.catalog.named(name)!.description ?? '') },
    ]);
    return new Variant(catalog, new Map(), new Searcher(catalog, this.#searcher));
  }

  *run(goals: Iterable<Goal>): Generator<void, Results> {
    const index = yield* this.indexed();
    const results = new Map<Goal, readonly string[]>();
    for (const goal of new Set(goals)) {
      const { mode, limit = DEFAULT_LIMIT } = goal.search;
      const answer =
        mode === 'bm25'
          ? { returned: index.search(stemsIn(goal), limit).best.map(({ entry }) => entry.name) }
          : this.#searcher.rank(goal.search);
      if (!('status' in answer)) results.set(goal, answer.returned);
      yield;
    }
    return results;
  }

  #changed(names: readonly string[], changesOf: (name: string) => Change[]): Catalog {
    const changed = this.catalog.with(
      names.map((name) => ({ entry: this.catalog.named(name)!, changes: changesOf(name) })),
    );
    if ('refused' in changed) throw new Error(changed.refused);
    return changed;
  }
}
