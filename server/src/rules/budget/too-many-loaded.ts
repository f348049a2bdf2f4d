import { thousands } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { SET_UP_SEARCH } from '../support/loading.ts';
import { BM25, DEFERRED, manyTools, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

const COMFORTABLE = 30;

export const tooManyLoaded: Rule = {
  id: 'too-many-loaded',
  severity: 'info',
  summary: `Tool search is in use, yet more than ${COMFORTABLE} tools are loaded.`,
  why: 'Claude chooses less well among that many. Keep the three to five most used ones loaded.',
  source: SOURCES.search,
  samples: {
    bad: [BM25, tool(DEFERRED), ...manyTools(COMFORTABLE + 1)],
    good: [BM25, tool(DEFERRED), ...manyTools(3)],
  },
  checkCatalog({ catalog, report }): void {
    if (catalog.all.deferred === 0 || catalog.custom.loaded <= COMFORTABLE) return;
    report({
      path: catalog.source.list?.place.path ?? [],
      followUp: SET_UP_SEARCH,
      message: `${thousands(catalog.custom.loaded)} tools are loaded up front. Claude chooses less well among more than ${COMFORTABLE}; defer all but the everyday ones.`,
    });
  },
};
