import type { Rule } from '../rule.ts';
import { FEW_WORDS, weaknessOf } from '../support/descriptions.ts';
import { tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

export const weakDescription: Rule = {
  id: 'weak-description',
  severity: 'warning',
  summary: `A description is missing, empty, a placeholder, under ${FEW_WORDS} words, or no more than the words of the name.`,
  why: 'A search has little else to match, and Claude little else to choose by.',
  source: SOURCES.searchModel,
  samples: { bad: [tool({ description: 'Tracks parcels' })], good: [tool()] },
  checkEntry({ entry, subject, report }): void {
    const weakness = entry.kind === 'custom' && entry.tool.input_schema !== undefined ? weaknessOf(entry) : undefined;
    if (weakness)
      report({
        path: [entry.description === undefined ? 'name' : 'description'],
        message: `${subject} ${weakness}. Say what it does, when to use it and what it returns, in the words that users would.`,
      });
  },
};
