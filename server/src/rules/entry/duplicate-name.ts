import { nameOf } from '../../model/entry.ts';
import { NameIndex } from '../../model/name-index.ts';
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
    const { entries, lists, indexByName } = catalog;
    const repeats = new Set(indexByName.repeats.map((index) => entries[index]!));
    for (const list of repeats.size > 0 ? lists : []) {
      const inList = lists.length === 1 ? indexByName : new NameIndex(list.entries);
      for (const entry of list.entries.filter((each) => repeats.has(each))) {
        const first = inList.get(entry.name!)!;
        const isFirstInList = list.entries[first] === entry;
        report({
          entry,
          path: ['name'],
          severity: isFirstInList ? 'warning' : 'error',
          message: isFirstInList
            ? `The name ${nameOf(entry)} is ${catalog.isGathered ? 'defined more than once' : 'also in an earlier list'}. Names must be unique among the tools that Claude is given together.`
            : `The name ${nameOf(entry)} is taken by the tool at index ${first}. Names must be unique.`,
        });
      }
    }
  },
};
