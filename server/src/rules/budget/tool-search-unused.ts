import { upfrontTokens } from '../../budget/estimate.ts';
import { plural, thousands } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import { SET_UP_SEARCH } from '../follow-ups.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, manyTools, otherTool } from '../samples.ts';

const MANY_TOOLS = 10;
const MANY_TOKENS = 10_000;

export const toolSearchUnused: Rule = {
  id: 'tool-search-unused',
  severity: 'info',
  summary: `Nothing is deferred, with ${MANY_TOOLS} tools or more, or ${thousands(MANY_TOKENS)} tokens or more.`,
  why: 'From that size on, tool search is worth considering. **Set Up Tool Search** and `toolwright defer` do it in one step.',
  evidence: EVIDENCE.search,
  fixability: 'none',
  isAbout: 'catalog',
  samples: { bad: manyTools(MANY_TOOLS), good: [BM25, otherTool(), ...manyTools(MANY_TOOLS, DEFERRED)] },
  checkCatalog({ catalog, report }): void {
    if (
      catalog.isForeign ||
      !catalog.isComplete ||
      catalog.tally.all.deferred > 0 ||
      catalog.model?.toolSearch === false
    )
      return;
    const { loaded } = catalog.tally.custom;
    const reason =
      loaded >= MANY_TOOLS
        ? plural(loaded, 'tool')
        : upfrontTokens(catalog) >= MANY_TOKENS
          ? `over ${thousands(MANY_TOKENS)} tokens of tools`
          : undefined;
    if (reason)
      report({
        path: catalog.lists[0]!.path,
        followUp: SET_UP_SEARCH,
        message: `Every request loads ${reason}. With tool search, Claude would load only those that it needs.`,
      });
  },
};
