import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

export const syntaxError: Rule = {
  id: 'syntax-error',
  severity: 'error',
  summary: 'The text is not valid JSON or YAML.',
  why: 'Nothing can be sent from such a file. Comments are allowed, and so are trailing commas in a `.jsonc` file. For JSON, an editor reports these itself instead.',
  evidence: EVIDENCE.json,
  fixability: 'none',
  samples: { bad: '[{ "name": "track_parcel" "input_schema": { "type": "object" } }]', good: [tool()] },
  checkFile({ problems, syntax, report }): void {
    for (const { offset, problem } of problems.syntaxErrors())
      report({
        path: [],
        span: { start: offset, end: offset + 1 },
        message: `This is not valid ${syntax}: ${problem}.`,
      });
  },
};
