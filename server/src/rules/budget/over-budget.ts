import { modelFor, toolTokens, upfrontTokens } from '../../budget/estimate.ts';
import { deferChanges } from '../../model/deferral.ts';
import { nameOf } from '../../model/entry.ts';
import { thousands } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import { SET_UP_SEARCH } from '../follow-ups.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, otherTool, tool } from '../samples.ts';

export const overBudget: Rule = {
  id: 'over-budget',
  severity: 'error',
  summary: 'The loaded tools are estimated to cost more than `maxUpfrontTokens`.',
  why: 'They are paid for in every request.',
  evidence: EVIDENCE.settings,
  fixability: 'unsafe',
  isAbout: 'catalog',
  samples: {
    settings: { maxUpfrontTokens: 700 },
    bad: [BM25, tool(), otherTool()],
    good: [BM25, tool(DEFERRED), otherTool(DEFERRED)],
  },
  checkCatalog({ catalog, settings: { maxUpfrontTokens }, report }): void {
    if (maxUpfrontTokens === undefined || catalog.isForeign) return;
    const tokens = upfrontTokens(catalog);
    if (tokens <= maxUpfrontTokens) return;
    const model = modelFor(catalog);
    const costs = catalog.entries.map((entry) =>
      entry.kind === 'custom' && entry.loading === 'loaded' ? toolTokens(entry.tool, model) : 0,
    );
    const index = costs.reduce((best, cost, at) => (cost > costs[best]! ? at : best), 0);
    const heaviest = costs[index] ? catalog.entries[index] : undefined;
    const excess = `About ${thousands(tokens)} tokens are loaded up front, over the project's limit of ${thousands(maxUpfrontTokens)}.`;
    if (!heaviest) return report({ path: [], message: excess });
    report({
      entry: heaviest,
      path: ['name'],
      message: `${excess} The heaviest tool is ${nameOf(heaviest)}, at ${thousands(costs[index]!)}.`,
      followUp: SET_UP_SEARCH,
      fixes: () => [{ title: `Defer ${nameOf(heaviest)}`, changes: deferChanges(heaviest) }],
    });
  },
};
