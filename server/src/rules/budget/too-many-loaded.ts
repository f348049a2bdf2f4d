import { thousands } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import { SET_UP_SEARCH } from '../follow-ups.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, manyTools, tool } from '../samples.ts';

const COMFORTABLE = 30;

export const tooManyLoaded: Rule = {
  id: 'too-many-loaded',
  severity: 'info',
  summary: `Tool search is in use, yet more than ${COMFORTABLE} tools are loaded.`,
  why: 'Claude chooses less well among that many. Keep the three to five most used ones loaded.',
  evidence: EVIDENCE.search,
  fixability: 'none',
  isAbout: 'catalog',
  samples: {
    bad: [BM25, tool(DEFERRED), ...manyTools(COMFORTABLE + 1)],
    good: [BM25, tool(DEFERRED), ...manyTools(3)],
  },
  checkCatalog({ catalog, report }): void {
    if (catalog.tally.all.deferred === 0 || catalog.tally.custom.loaded <= COMFORTABLE) return;
    report({
      path: catalog.lists[0]!.path,
      followUp: SET_UP_SEARCH,
      message: `${thousands(catalog.tally.custom.loaded)} tools are loaded up front. Claude chooses less well among more than ${COMFORTABLE}; defer all but the everyday ones.`,
    });
  },
};
