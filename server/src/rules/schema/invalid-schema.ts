import { keywordFaults } from '../../schema/meta-schema.ts';
import { pathTo } from '../../schema/walk.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';
import { placeOf } from './place.ts';
import { repairsFor } from './schema-repairs.ts';

export const invalidSchema: Rule = {
  id: 'invalid-schema',
  severity: 'error',
  summary: '`input_schema` is not valid JSON Schema, draft 2020-12.',
  why: 'The usual causes are habits from older drafts (a list for `items`, `true` for `required` or `exclusiveMinimum`) and type names from other languages (`int`, `dict`, `STRING`). Unknown keywords are fine.',
  apiMessage: [
    'input_schema: JSON schema is invalid. It must match JSON Schema draft 2020-12',
    'input_schema.properties: Input should be a valid dictionary',
  ],
  evidence: EVIDENCE.schemas,
  fixability: 'safe',
  samples: { bad: [toolWith({ days: { type: 'int' } })], good: [toolWith({ days: { type: 'integer' } })] },
  checkEntry({ subschemas, subject, report }): void {
    for (const subschema of subschemas) {
      for (const fault of keywordFaults(subschema.schema)) {
        const { keyword, within, value, expected } = fault;
        if (keyword === 'type' && !subschema.parent) continue;
        const place =
          within.length === 0
            ? `for ${quote(keyword)}`
            : typeof within[0] === 'string'
              ? `for ${quote(within[0])} in ${quote(keyword)}`
              : `in ${quote(keyword)}`;
        const problem =
          expected === 'repeated'
            ? `lists ${quote(value)} twice ${place}`
            : `has ${quote(value)} ${place}, where ${expected} belongs`;
        report({
          path: pathTo(subschema, keyword, ...within),
          message: `${placeOf(subschema, subject)} ${problem}. The API refuses the whole schema.`,
          fixes: () => repairsFor(subschema, fault),
        });
      }
    }
  },
};
