import { quote } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { otherTool, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  summary: 'Two tools have the same name.',
  why: 'Names must be unique across custom and built-in tools. When servers clash, give each a prefix.',
  apiMessage: 'Tool names must be unique.',
  source: SOURCES.reports,
  samples: { bad: [tool(), tool()], good: [tool(), otherTool()] },
  checkCatalog({ catalog, report }): void {
    for (const { index, name } of catalog.repeatedNames) {
      report({
        entry: index,
        path: ['name'],
        message: `The name ${quote(name)} is taken by the tool at index ${catalog.indexByName.get(name!)}. Names must be unique.`,
      });
    }
  },
};
