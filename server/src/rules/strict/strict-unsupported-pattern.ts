import { pathTo } from '../../schema/walk.ts';
import { compilePattern } from '../../search/validate.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { strictTool } from '../samples.ts';
import { placeOf } from '../schema/place.ts';
import { checksOfStrictSchemas } from './strict-schemas.ts';

/** Escapes and sets are matched whole, so that nothing inside them is taken for syntax. */
const TOKEN = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|\(\?(?:<?[=!]|P=)|\{\d*,?\d+,?\}/g;
/** The API's threshold is not published. */
const LARGE_REPEAT = 255;

export const strictUnsupportedPattern: Rule = {
  id: 'strict-unsupported-pattern',
  severity: 'error',
  summary: 'A `pattern` in a strict schema is invalid, or has a backreference, a lookaround or a word boundary.',
  why: 'Strict mode compiles patterns into a grammar. A large `{n,m}` is refused too, from a size that is not published, so that is a warning.',
  apiMessage: ['Unsupported regex feature in pattern field', 'Invalid regex in pattern field'],
  evidence: EVIDENCE.strict,
  fixability: 'unsafe',
  samples: {
    bad: [strictTool({ code: { type: 'string', pattern: '^(?!0)\\d+$' } })],
    good: [strictTool({ code: { type: 'string', pattern: '^[1-9]\\d*$' } })],
  },
  ...checksOfStrictSchemas(({ subschemas, subject, kind, report }) => {
    for (const subschema of subschemas) {
      const { pattern } = subschema.schema;
      if (typeof pattern !== 'string') continue;
      const path = pathTo(subschema, 'pattern');
      const fixes = (): Fix[] => [{ title: 'Remove the pattern', changes: [{ op: 'remove', path }] }];
      const start = `${placeOf(subschema, subject)} has a pattern`;
      const tokens = pattern.match(TOKEN) ?? [];
      const refused = tokens.find((token) => /^(\\[1-9kbB]|\(\?)/.test(token));
      const large = tokens.find(
        (token) => token[0] === '{' && token.match(/\d+/g)!.some((count) => Number(count) > LARGE_REPEAT),
      );
      if (refused) report({ path, fixes, message: `${start} with ${refused}, which the API refuses on ${kind}.` });
      else if (isInvalidEverywhere(pattern))
        report({
          path,
          fixes,
          message: `${start} that is no valid regular expression, which the API refuses on ${kind}.`,
        });
      else if (large)
        report({
          path,
          fixes,
          severity: 'warning',
          message: `${start} with the large repeat ${large}, which the API may refuse on ${kind}.`,
        });
    }
  }),
};

/** The API's dialect is not documented, so only what two dialects refuse counts. */
function isInvalidEverywhere(pattern: string): boolean {
  try {
    return !new RegExp(pattern);
  } catch {
    const compiled = compilePattern(pattern.slice(0, 1000));
    return (
      pattern.length <= 1000 && !/\\p|\(\?/i.test(pattern) && 'status' in compiled && compiled.status === 'invalid'
    );
  }
}
