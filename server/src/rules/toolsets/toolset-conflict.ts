import { quote } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

const browser = { type: 'browser_toolset_20260801' };

export const toolsetConflict: Rule = {
  id: 'toolset-conflict',
  severity: 'error',
  summary: 'A computer or browser toolset is listed twice, or beside a tool named `computer` or `browser`.',
  why: 'The toolset takes up that name.',
  source: SOURCES.reference,
  samples: { bad: [browser, tool({ name: 'browser' })], good: [browser, tool()] },
  checkCatalog({ catalog, report }): void {
    const seen = new Set<string>();
    for (const entry of catalog.typed) {
      const reserved = entry.builtIn?.reserves;
      if (reserved === undefined) continue;
      const rival = catalog.indexByName.get(reserved);
      if (seen.has(reserved))
        report({
          entry: entry.index,
          path: ['type'],
          message: `${nameOf(entry)} is listed twice. The API allows it once.`,
        });
      else if (rival !== undefined && rival !== entry.index)
        report({
          entry: rival,
          path: ['name'],
          message: `A tool cannot be named ${quote(reserved)} beside ${nameOf(entry)}, which takes up that name.`,
        });
      seen.add(reserved);
    }
  },
};
