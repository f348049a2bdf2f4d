import { nameOf } from '../../model/entry.ts';
import { indexNames } from '../../model/name-index.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { otherTool, tool } from '../samples.ts';

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  summary: 'Two tools have the same name.',
  why: 'Names must be unique across custom and built-in tools. When servers clash, give each a prefix. Between two lists of one file it is a warning, since they may never be sent together.',
  apiMessage: 'Tool names must be unique.',
  evidence: EVIDENCE.reports,
  fixability: 'none',
  samples: { bad: [tool(), tool()], good: [tool(), otherTool()] },
  checkCatalog({ catalog, report }): void {
    if (!catalog.repeatsNames) return;
    for (const { entries } of catalog.lists) {
      const { firstByName, repeats } = indexNames(entries);
      for (const entry of repeats.map((index) => entries[index]!)) {
        const message = `The name ${nameOf(entry)} is taken by the tool at index ${firstByName.get(entry.name!)}. Names must be unique.`;
        report({ entry, path: ['name'], message });
      }
      for (const entry of Array.from(firstByName.values(), (index) => entries[index]!)) {
        if (catalog.named(entry.name!) === entry) continue;
        const message = `The name ${nameOf(entry)} is also in an earlier list. Names must be unique among the tools that Claude is given together.`;
        report({ entry, path: ['name'], severity: 'warning', message });
      }
    }
  },
};
