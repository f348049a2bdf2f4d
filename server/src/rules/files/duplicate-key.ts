import { nameOf } from '../../model/entry.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  summary: 'An object has the same key twice.',
  why: 'Parsers keep the last value and drop the first without a word. For JSON, VS Code reports this itself instead.',
  evidence: EVIDENCE.json,
  fixability: 'none',
  samples: {
    bad: '[{ "name": "track", "name": "track_parcel", "input_schema": { "type": "object" } }]',
    good: [tool()],
  },
  checkFile({ problems, report }): void {
    for (const spot of problems.duplicateKeys()) {
      const subject = spot.entry ? nameOf(spot.entry) : 'This file';
      report({
        ...spot,
        message: `${subject} repeats the key ${quote(spot.path.at(-1))}, so the earlier value is lost.`,
      });
    }
  },
};
