import type { Entry, EntryKind } from '../catalog/entry.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { DEFAULT_LIMIT, type Search, type SearchProblem } from '../protocol.ts';
import { Bm25Index } from './bm25-index.ts';
import { isSearchable } from './fields.ts';
import type { PythonPattern } from './python/pattern.ts';
import { RegexIndex } from './regex-index.ts';
import { TIME_LIMIT_MS, TIMED_OUT, withinTimeLimit } from './time-limit.ts';
import { compilePattern, findInvalidity } from './validate.ts';
import { stemsOf } from './words.ts';

const TASK: SearchProblem = {
  status: 'declined',
  message: 'Claude writes its own searches for a task, so it runs only on the API.',
};
const RUNAWAY: SearchProblem = {
  status: 'declined',
  message: `This pattern ran for over ${TIME_LIMIT_MS / 1000} s and was stopped. The API may give up on it too.`,
  advice: 'A repeat inside a repeat, such as (\\w+\\s*)+, is the usual cause.',
  timedOut: true,
};

/** Runs searches over a catalog as it stands. */
export class Searcher {
  readonly #source: SourceFile;
  readonly #index = new Bm25Index();
  /** Remembered, or each keystroke would wait out the time limit again. */
  readonly #runaways = new WeakSet<PythonPattern>();
  readonly #regexIndex = new RegexIndex();

  constructor(source: SourceFile) {
    this.#source = source;
  }

  get entries(): readonly Entry[] {
    return this.#source.entries;
  }

  /** The kinds of the entries that no search reads. */
  get unsearchedKinds(): Set<EntryKind> {
    const kinds = new Set<EntryKind>();
    for (const entry of this.entries) if (entry.kind !== 'custom' && !isSearchable(entry)) kinds.add(entry.kind);
    return kinds;
  }

  get index(): Bm25Index {
    return this.#index.sync(this.entries);
  }

  indexInSteps(): Generator<void> {
    return this.#index.syncInSteps(this.entries);
  }

  /** The rank that an entry would have for a query if `changed` took its place. */
  rankIfChanged(query: string, position: number, changed: Entry): number | undefined {
    return this.#index.sync(this.entries.with(position, changed)).standing(stemsOf(query), changed)?.rank;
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
      return this.index.search(stemsOf(search.text), limit).best.map(({ entry }) => entry.name);
    return this.withPattern(search.text, (pattern, fields) =>
      fields.find(pattern, limit).map((position) => this.entries[position]!.name!),
    );
  }

  /** Runs work that uses a pattern, under the time limit. */
  withPattern<Result>(
    source: string,
    work: (pattern: PythonPattern, fields: RegexIndex) => Result,
  ): Result | SearchProblem {
    const pattern = compilePattern(source);
    if ('status' in pattern) return pattern;
    if (this.#runaways.has(pattern)) return RUNAWAY;
    const fields = this.#regexIndex.sync(this.entries);
    const result = withinTimeLimit(() => work(pattern, fields));
    if (result !== TIMED_OUT) return result;
    this.#runaways.add(pattern);
    return RUNAWAY;
  }
}
