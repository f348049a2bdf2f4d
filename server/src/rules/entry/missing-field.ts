import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, tool } from '../samples.ts';
import { toReport } from '../shape-reports.ts';
import { entryFieldFaults } from './entry-fields.ts';

export const missingField: Rule = {
  id: 'missing-field',
  severity: 'error',
  summary: 'An entry lacks a required field.',
  why: 'Even a tool without arguments needs an `input_schema`.',
  apiMessage: ['tools.1.custom.input_schema: Field required', 'Field required'],
  evidence: EVIDENCE.sdk,
  fixability: 'safe',
  samples: { bad: [BM25, tool({ input_schema: undefined })], good: [BM25, tool()] },
  checkEntry({ entry, subject, inForeignFile, report }): void {
    if (inForeignFile) return;
    const faults = entryFieldFaults(entry);
    for (const fault of faults) {
      if (fault.kind !== 'missing') continue;
      const general = toReport(fault, subject);
      if (fault.key !== 'input_schema' || fault.path.length > 0) {
        report(general);
        continue;
      }
      // Under an unknown key, the arguments may be there after all.
      const safe = !faults.some(({ kind }) => kind === 'unknown');
      report({
        ...general,
        fixes: () => [
          {
            title: 'Add a schema without arguments',
            safe,
            changes: [{ op: 'set', path: ['input_schema'], value: { type: 'object' } }],
          },
        ],
      });
    }
  },
};
