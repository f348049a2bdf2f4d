import { historyIn, inRequest } from '../../model/request.ts';
import { describeExcess } from '../../search/validate.ts';
import { MAX_SEARCH_LENGTH, SEARCH_FIELD } from '../../shared/search.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { withSearches } from '../samples.ts';

export const searchTooLong: Rule = {
  id: 'search-too-long',
  severity: 'error',
  summary: `A pattern is over ${MAX_SEARCH_LENGTH.regex} characters, or a query over ${MAX_SEARCH_LENGTH.bm25}.`,
  why: 'The search fails with `invalid_tool_input`. Characters are Unicode code points. In the history of a request it is a warning: the request is accepted, but that search failed. The limit has nothing to do with the `pattern` keyword of a schema.',
  evidence: EVIDENCE.search,
  fixability: 'none',
  samples: { bad: withSearches({ pattern: 'parcel|'.repeat(30) }), good: withSearches({ pattern: 'parcel' }) },
  checkSearches({ searches, report }): void {
    for (const { path, search } of searches) {
      const excess = search && search.mode !== 'task' ? describeExcess(search.mode, search.text) : undefined;
      if (search && excess)
        report({ path: [...path, SEARCH_FIELD[search.mode]], message: `${excess} The API would not run it.` });
    }
  },
  checkCatalog({ catalog, report }): void {
    for (const { path, mode, text } of historyIn(catalog).searches) {
      const excess = describeExcess(mode, text);
      if (excess)
        report({
          path: inRequest(catalog, ...path),
          severity: 'warning',
          message: `${excess} This search found nothing for Claude.`,
        });
    }
  },
};
