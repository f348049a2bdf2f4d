import { nameOf } from '../../model/entry.ts';
import type { Json } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';

const listing = (...sizes: string[]): Json => [toolWith({ size: { enum: sizes } })];

export const unstableListing: Rule = {
  id: 'unstable-listing',
  severity: 'warning',
  summary: 'A [program](programs.md) that is run twice lists its tools differently.',
  why: 'A cached prompt is reused only if its tools are the same, byte for byte. The usual causes are a Python `set` in a schema, a map without a fixed order, and a date in a description. Two runs may agree by chance, so this can miss a fault.',
  evidence: EVIDENCE.caching,
  fixability: 'none',
  samples: {
    areRuns: true,
    bad: [listing('A4', 'A6'), listing('A6', 'A4')],
    good: [listing('A4', 'A6'), listing('A4', 'A6')],
  },
  checkFile({ problems, report }): void {
    for (const { difference, ...spot } of problems.instabilities?.() ?? []) {
      const { entry, path } = spot;
      const part = path.length > 0 ? `${quote(path.slice(-2).join('.'))} of ` : '';
      const subject = entry ? part + nameOf(entry) : 'The list of tools';
      const verb = difference === 'order' ? 'came in another order' : 'was different';
      report({
        ...spot,
        message: `${subject} ${verb} when the program ran a second time, which defeats prompt caching.`,
      });
    }
  },
};
