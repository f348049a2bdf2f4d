import { STRICT_LIMITS } from '../../api/limits.ts';
import { pathTo } from '../../schema/walk.ts';
import type { JsonObject } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { strictTool } from '../samples.ts';
import { NOUNS, spendOf } from './spend.ts';
import { checksOfStrictSchemas } from './strict-schemas.ts';

const withUnions = (count: number): JsonObject =>
  strictTool(
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`stop_${index + 1}`, { type: ['string', 'null'] }]),
    ),
  );

export const strictTooComplex: Rule = {
  id: 'strict-too-complex',
  severity: 'warning',
  summary: `One strict schema alone has all the ${STRICT_LIMITS.optional} optional or ${STRICT_LIMITS.unions} union-typed properties that a request may have.`,
  why: 'Such tools were refused as too complex, where the same totals spread over several tools passed. The limit behind this is not published, so a smaller schema can reach it too.',
  apiMessage: ['Schema is too complex for compilation.', 'The compiled grammar is too large'],
  evidence: `${EVIDENCE.strict}; recorded requests`,
  fixability: 'none',
  samples: { bad: [withUnions(STRICT_LIMITS.unions)], good: [withUnions(2)] },
  ...checksOfStrictSchemas(({ subschemas, subject, report }) => {
    const spend = spendOf(subschemas);
    for (const budget of ['optional', 'unions'] as const) {
      // Any more is for strict-budget to report.
      if (spend[budget] === STRICT_LIMITS[budget])
        report({
          path: pathTo(subschemas[0]!),
          message: `The schema of ${subject} has ${spend[budget]} ${NOUNS[budget]}, which the API may find too complex for one schema.`,
        });
    }
  }),
};
