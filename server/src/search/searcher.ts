import type { Entry } from '../catalog/entry.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { DEFAULT_LIMIT, type Search, type SearchProblem } from '../protocol.ts';
import { Bm25Index } from './bm25-index.ts';
import type { PythonPattern } from './python/pattern.ts';
import { findMatching, prepare } from './regex-search.ts';
import { TIME_LIMIT_MS, TIMED_OUT, withinTimeLimit } from './time-limit.ts';
import { compilePattern, findInvalidity } from './validate.ts';
import { stemOf, wordsOf } from './words.ts';

const TASK: SearchProblem = {
  status: 'declined',
  message: 'Claude writes its own searches for a task, so it runs only on the API.',
};
const RUNAWAY: SearchProblem = {
  status: 'declined',
  message: `This pattern ran for over ${TIME_LIMIT_MS / 1000} s and was stopped. The API may give up on it too.`,
  advice: 'A repeat inside a repeat, such as (\\w+\\s*)+, is the usual cause.',
};

export function queryStems(query: string): string[] {
  return wordsOf(query).flatMap((word) => stemOf(word) ?? []);
}

/** Runs searches over a catalog as it stands. */
export class Searcher {
  readonly #source: SourceFile;
  readonly #index = new Bm25Index();
  /** Remembered, or each keystroke would wait out the time limit again. */
  readonly #runaways = new WeakSet<PythonPattern>();
  #prepared: readonly Entry[] | undefined;

  constructor(source: SourceFile) {
    this.#source = source;
  }

  get entries(): readonly Entry[] {
    return this.#source.entries;
  }

  get index(): Bm25Index {
    return this.#index.sync(this.entries);
  }

  indexInSteps(): Generator<void> {
    return this.#index.syncInSteps(this.entries);
  }

  /** The rank that an entry would have for a query if `changed` took its place. */
  rankIfChanged(query: string, position: number, changed: Entry): number | undefined {
    return this.#index.sync(this.entries.with(position, changed)).standing(queryStems(query), changed)?.rank;
  }

  /** Why a search has no offline result, as far as that shows without running it. */
  problemWith(search: Search): SearchProblem | undefined {
    return findInvalidity(search) ?? (search.mode === 'task' ? TASK : undefined);
  }

  names(search: Search): string[] | SearchProblem {
    const limit = search.limit ?? DEFAULT_LIMIT;
    const problem = this.problemWith(search);
    if (problem) return problem;
    if (search.mode === 'bm25')
      return this.index.search(queryStems(search.text), limit).best.map(({ entry }) => entry.name);
    return this.withPattern(search.text, (pattern) =>
      findMatching(pattern, this.entries, limit).map((entry) => entry.name),
    );
  }

  /** Runs work that uses a pattern, under the time limit. */
  withPattern<Result>(source: string, work: (pattern: PythonPattern) => Result): Result | SearchProblem {
    const pattern = compilePattern(source);
    if ('status' in pattern) return pattern;
    if (this.#runaways.has(pattern)) return RUNAWAY;
    if (this.#prepared !== this.entries) prepare((this.#prepared = this.entries));
    const result = withinTimeLimit(() => work(pattern));
    if (result !== TIMED_OUT) return result;
    this.#runaways.add(pattern);
    return RUNAWAY;
  }
}
