import { isUnknown } from '../../model/entry.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';
import { FEW_WORDS, weaknessOf } from './descriptions.ts';

export const weakDescription: Rule = {
  id: 'weak-description',
  severity: 'warning',
  summary: `A description is missing, empty, a placeholder, under ${FEW_WORDS} words, or no more than the words of the name.`,
  why: 'A search has little else to match, and Claude little else to choose by.',
  evidence: EVIDENCE.searchModel,
  fixability: 'none',
  isAbout: 'tool',
  samples: { bad: [tool({ description: 'Tracks parcels' })], good: [tool()] },
  checkEntry({ entry, subject, report }): void {
    // Without a schema it may be no custom tool at all, which another rule says.
    const hasSchema = entry.tool.input_schema !== undefined || isUnknown(entry, ['input_schema']);
    const weakness = entry.kind === 'custom' && hasSchema ? weaknessOf(entry) : undefined;
    if (weakness)
      report({
        path: [entry.description === undefined ? 'name' : 'description'],
        message: `${subject} ${weakness}. Say what it does, when to use it and what it returns, in the words that users would.`,
      });
  },
};
