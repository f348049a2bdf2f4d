import { MAX_DEFERRED_TOOLS } from '../../api/limits.ts';
import { flagPath } from '../../model/deferral.ts';
import { nameOf } from '../../model/entry.ts';
import type { Json } from '../../shared/json.ts';
import { thousands } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, manyTools, tool } from '../samples.ts';

export const tooManyDeferredTools: Rule = {
  id: 'too-many-deferred-tools',
  severity: 'error',
  summary: `More than ${thousands(MAX_DEFERRED_TOOLS)} tools are deferred.`,
  why: 'That is the most that tool search takes in one request.',
  apiMessage: 'available_tools_limit_exceeded',
  evidence: EVIDENCE.search,
  fixability: 'none',
  isAbout: 'catalog',
  samples: {
    get bad(): Json {
      return [BM25, ...manyTools(MAX_DEFERRED_TOOLS + 1, DEFERRED)];
    },
    good: [BM25, tool(DEFERRED)],
  },
  checkCatalog({ catalog, report }): void {
    const { all } = catalog.tally;
    if (all.deferred <= MAX_DEFERRED_TOOLS) return;
    let seen = 0;
    const entry = catalog.entries.find(
      ({ loading }) => (loading === 'deferred' || loading === 'mixed') && ++seen > MAX_DEFERRED_TOOLS,
    )!;
    report({
      entry,
      path: flagPath(entry),
      message: `${thousands(all.deferred)} tools are deferred. ${nameOf(entry)} is the first past the API's limit of ${thousands(MAX_DEFERRED_TOOLS)}.`,
    });
  },
};
