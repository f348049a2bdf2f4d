import type { Entry } from '../../model/entry.ts';
import { DEFAULT_LIMIT, type Search } from '../../shared/search.ts';
import { finish } from '../../shared/steps.ts';
import type { Ranked, Ranker } from '../ranker.ts';
import { stemsOf } from '../words.ts';
import { Bm25Index } from './bm25-index.ts';

export class Bm25Ranker implements Ranker {
  readonly #entries: readonly Entry[];
  readonly #index: Bm25Index;

  /** It takes over the index of an `earlier` ranker, and brings that to its own entries on each use. */
  constructor(entries: readonly Entry[], earlier?: Bm25Ranker) {
    this.#entries = entries;
    this.#index = earlier ? earlier.#index : new Bm25Index();
  }

  get index(): Bm25Index {
    finish(this.indexInSteps());
    return this.#index;
  }

  indexInSteps(): Generator<void> {
    return this.#index.syncInSteps(this.#entries);
  }

  rank({ text, limit = DEFAULT_LIMIT }: Search): Ranked {
    return { returned: this.index.search(stemsOf(text), limit).best.map(({ entry }) => entry.name) };
  }
}
