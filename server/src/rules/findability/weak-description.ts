import { isUnknown, nameOf } from '../../model/entry.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';
import { findPadded, MANY_TOOLS } from './boilerplate.ts';
import { shortfallOf, TELLING_WORDS, weaknessOf } from './descriptions.ts';

const ADVICE = 'Say what it does, when to use it and what it returns, in the words that users would.';

export const weakDescription: Rule = {
  id: 'weak-description',
  severity: 'warning',
  summary: `A description is missing, empty, a placeholder, no more than the words of the name, or a phrase with under ${TELLING_WORDS} words beside "a", "the" and the like.`,
  why: `A search has little else to match, and Claude little else to choose by. A line or sentence that ${MANY_TOOLS} or more tools share, such as a list of error codes, tells none of them apart and is not counted.`,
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
        message: `${subject} ${weakness}. ${ADVICE}`,
      });
  },
  *checkWithIndex({ catalog, ownsCatalog, report }): Generator<void> {
    yield* findPadded(ownsCatalog ? catalog.entries : [], ({ entry, ownText, boilerplate }) => {
      const shortfall = shortfallOf(entry.name ?? '', ownText);
      if (!shortfall || weaknessOf(entry)) return;
      const longest = boilerplate.reduce((best, each) => (each.length > best.length ? each : best));
      report({
        entry,
        path: ['description'],
        message: `Apart from text that many tools share, such as ${quote(longest)}, ${nameOf(entry)} has a description ${shortfall}: ${quote(ownText)}. ${ADVICE}`,
      });
    });
  },
};
