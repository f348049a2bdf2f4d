import type { Catalog } from '../model/catalog.ts';
import type { SearchProblem } from '../shared/preview.ts';
import type { Search } from '../shared/search.ts';
import { Bm25Ranker } from './bm25/bm25-ranker.ts';
import { TASK_DECLINED, type Ranked, type Ranker } from './ranker.ts';
import { RegexRanker } from './regex/regex-ranker.ts';
import { findInvalidity } from './validate.ts';

/** The offline models over one catalog. */
export class Searcher implements Ranker {
  readonly catalog: Catalog;
  readonly bm25: Bm25Ranker;
  readonly regex: RegexRanker;

  /** With the searcher of an `earlier` version of the catalog, only the entries that differ are indexed. */
  constructor(catalog: Catalog, earlier?: Searcher) {
    this.catalog = catalog;
    this.bm25 = new Bm25Ranker(catalog.entries, earlier?.bm25);
    this.regex = new RegexRanker(catalog.entries, earlier?.regex);
  }

  rank(search: Search): Ranked | SearchProblem {
    return whyNotOffline(search) ?? (search.mode === 'bm25' ? this.bm25 : this.regex).rank(search);
  }
}

/** Why a search has no offline result, as far as that shows without running it. */
export function whyNotOffline(search: Search): SearchProblem | undefined {
  return findInvalidity(search) ?? (search.mode === 'task' ? TASK_DECLINED : undefined);
}
