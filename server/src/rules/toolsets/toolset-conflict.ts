import { nameOf } from '../../model/entry.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

const browser = { type: 'browser_toolset_20260801' };

export const toolsetConflict: Rule = {
  id: 'toolset-conflict',
  severity: 'error',
  summary: 'A computer or browser toolset is listed twice, or beside a tool named `computer` or `browser`.',
  why: 'The toolset takes up that name.',
  evidence: EVIDENCE.reference,
  fixability: 'none',
  samples: { bad: [browser, tool({ name: 'browser' })], good: [browser, tool()] },
  checkCatalog({ catalog, report }): void {
    const seen = new Set<string>();
    for (const entry of catalog.tally.typed) {
      const reserved = entry.builtIn?.reserves;
      if (reserved === undefined) continue;
      const rival = catalog.named(reserved);
      if (seen.has(reserved))
        report({
          entry,
          path: ['type'],
          message: `${nameOf(entry)} is listed twice. The API allows it once.`,
        });
      else if (rival && rival !== entry)
        report({
          entry: rival,
          path: ['name'],
          message: `A tool cannot be named ${quote(reserved)} beside ${nameOf(entry)}, which takes up that name.`,
        });
      seen.add(reserved);
    }
  },
};
