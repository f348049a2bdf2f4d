import type { Entry } from '../../model/entry.ts';
import type { SearchProblem } from '../../shared/preview.ts';
import { DEFAULT_LIMIT, type Search } from '../../shared/search.ts';
import { TIME_LIMIT_MS, TIMED_OUT, withinTimeLimit } from '../../shared/time-limit.ts';
import type { Ranked, Ranker } from '../ranker.ts';
import { compilePattern } from '../validate.ts';
import type { PythonPattern } from './python/pattern.ts';
import { RegexIndex } from './regex-index.ts';

const RUNAWAY: SearchProblem = {
  status: 'declined',
  message: `This pattern ran for over ${TIME_LIMIT_MS / 1000} s and was stopped. The API may give up on it too.`,
  advice: 'A repeat inside a repeat, such as (\\w+\\s*)+, is the usual cause.',
  couldNotRun: true,
};

export class RegexRanker implements Ranker {
  readonly #entries: readonly Entry[];
  readonly #index: RegexIndex;
  /** Remembered, or each keystroke would wait out the time limit again. */
  readonly #runaways: WeakSet<PythonPattern>;

  /** It takes over what an `earlier` ranker has learnt. */
  constructor(entries: readonly Entry[], earlier?: RegexRanker) {
    this.#entries = entries;
    this.#index = earlier ? earlier.#index : new RegexIndex();
    this.#runaways = earlier ? earlier.#runaways : new WeakSet();
  }

  rank({ text, limit = DEFAULT_LIMIT }: Search): Ranked | SearchProblem {
    return this.withPattern(text, (pattern, fields) => ({
      returned: fields.find(pattern, limit).map((position) => this.#entries[position]!.name!),
    }));
  }

  /** Runs work that uses a pattern, under the time limit. */
  withPattern<Result>(
    source: string,
    work: (pattern: PythonPattern, fields: RegexIndex) => Result,
  ): Result | SearchProblem {
    const pattern = compilePattern(source);
    if ('status' in pattern) return pattern;
    if (this.#runaways.has(pattern)) return RUNAWAY;
    const fields = this.#index.sync(this.#entries);
    const result = withinTimeLimit(() => work(pattern, fields));
    if (result !== TIMED_OUT) return result;
    this.#runaways.add(pattern);
    return RUNAWAY;
  }
}
