import { MAX_DEFERRED_TOOLS } from '../../api/limits.ts';
import { thousands } from '../../prose.ts';
import type { Json } from '../../protocol.ts';
import type { Rule } from '../rule.ts';
import { flagPath } from '../support/loading.ts';
import { BM25, DEFERRED, manyTools, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

export const tooManyDeferredTools: Rule = {
  id: 'too-many-deferred-tools',
  severity: 'error',
  summary: `More than ${thousands(MAX_DEFERRED_TOOLS)} tools are deferred.`,
  why: 'That is the most that tool search takes in one request.',
  source: SOURCES.search,
  samples: {
    get bad(): Json {
      return [BM25, ...manyTools(MAX_DEFERRED_TOOLS + 1, DEFERRED)];
    },
    good: [BM25, tool(DEFERRED)],
  },
  checkCatalog({ catalog: { entries, all }, report }): void {
    if (all.deferred <= MAX_DEFERRED_TOOLS) return;
    let seen = 0;
    const index = entries.findIndex(
      ({ loading }) => (loading === 'deferred' || loading === 'mixed') && ++seen > MAX_DEFERRED_TOOLS,
    );
    report({
      entry: index,
      path: flagPath(entries[index]!),
      message: `${thousands(all.deferred)} tools are deferred. ${nameOf(entries[index]!)} is the first past the API's limit of ${thousands(MAX_DEFERRED_TOOLS)}.`,
    });
  },
};
