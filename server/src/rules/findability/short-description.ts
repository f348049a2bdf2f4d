import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';
import { countWords, ENOUGH_WORDS, weaknessOf } from './descriptions.ts';

export const shortDescription: Rule = {
  id: 'short-description',
  severity: 'hint',
  summary: `A description has under ${ENOUGH_WORDS} words.`,
  why: 'Short descriptions were missed more often in most of the data sets, though not in all.',
  evidence: EVIDENCE.searchModel,
  fixability: 'none',
  samples: { bad: [tool({ description: 'Tell where a shipment is now.' })], good: [tool()] },
  checkEntry({ entry, subject, report }): void {
    const words = entry.kind === 'custom' && entry.description ? countWords(entry.description) : ENOUGH_WORDS;
    if (words < ENOUGH_WORDS && !weaknessOf(entry))
      report({
        path: ['description'],
        message: `${subject} is described in ${words} words. A few more give searches more to match.`,
      });
  },
};
