import { Validator, type OutputUnit } from '@cfworker/json-schema';
import { keywordFaults } from '../../schema/meta-schema.ts';
import { isAscii } from '../../search/words.ts';
import { asArray, fromPointer, isObject, valueAt, type JsonObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { TIME_LIMIT_MS, TIMED_OUT, withinTimeLimit } from '../../shared/time-limit.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';

const TOO_SLOW = `checking them took over ${TIME_LIMIT_MS / 1000} s. A "pattern" with a repeat inside a repeat is the usual cause`;
/** The validator reports these for the parent of whatever is really wrong. */
const CONTAINERS = new Set([
  'properties',
  'patternProperties',
  'items',
  'prefixItems',
  'allOf',
  '$ref',
  'additionalProperties',
  'unevaluatedProperties',
]);

export const invalidExample: Rule = {
  id: 'invalid-example',
  severity: 'error',
  summary: 'An item of `input_examples` does not fit `input_schema`.',
  why: 'The API validates every example. `format` is not checked here, and a `$ref` to another document is never fetched.',
  apiMessage: "Example at index 0 is invalid. Each example must match the tool's input_schema.",
  evidence: EVIDENCE.define,
  fixability: 'none',
  samples: {
    bad: [toolWith({ days: { type: 'integer' } }, {}, { input_examples: [{ days: 'two' }] })],
    good: [toolWith({ days: { type: 'integer' } }, {}, { input_examples: [{ days: 2 }] })],
  },
  needsWholeSchema: true,
  checkEntry({ entry, subschemas, subject, report }): void {
    const examples = asArray(entry.tool.input_examples);
    const schema = subschemas[0]?.schema;
    if (
      examples.length === 0 ||
      schema?.type !== 'object' ||
      subschemas.some((subschema) => keywordFaults(subschema.schema).length > 0)
    )
      return;
    const faults = withinTimeLimit(() =>
      examples.map((example) => (isObject(example) ? firstFault(schema, example) : undefined)),
    );
    if (faults === TIMED_OUT)
      return report({
        path: ['input_examples'],
        severity: 'warning',
        isUnchecked: true,
        message: `The examples of ${subject} are unchecked: ${TOO_SLOW}.`,
      });
    faults.forEach((fault, index) => {
      if (!fault) return;
      const within = fromPointer(decodeURI(fault.instanceLocation));
      const value = valueAt(examples, [index, ...within]);
      // Parsing has rounded such a number, and perhaps its bound.
      if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && fault.keyword !== 'type') return;
      const place = within.length > 0 ? ` with ${quote(value)} for ${quote(within.join('.'))}` : '';
      const problem =
        fault.keyword === 'false'
          ? `. The schema does not allow ${quote(within.at(-1))}.`
          : `${place}. ${fault.error.replace(/^Instance/, within.length > 0 ? 'The value' : 'It')}`;
      report({
        path: ['input_examples', index, ...within],
        // Regex dialects differ on which letters and digits lie outside ASCII, and the API's is not known.
        severity: fault.keyword === 'pattern' && !isAscii(JSON.stringify(value) ?? '') ? 'warning' : 'error',
        message: `Example ${index + 1} of ${subject} does not fit its schema${problem}`,
      });
    });
  },
};

/** The `u` flag refuses a needless escape such as `\-`, which other dialects take. */
function toRegExp(pattern: string): RegExp {
  const inHex = (_escape: string, mark: string): string => `\\x${mark.charCodeAt(0).toString(16)}`;
  return new RegExp(pattern.replace(/\\([ -/:-@[-`{-~])/g, inHex), 'u');
}

function firstFault(schema: JsonObject, example: JsonObject): OutputUnit | undefined {
  try {
    const validator = new Validator({ ...schema, $schema: undefined }, { formatAssertions: false, regExp: toRegExp });
    const { errors } = validator.validate(example);
    return errors.find(({ keyword }) => !CONTAINERS.has(keyword)) ?? errors[0];
  } catch {
    // A reference that leads nowhere, or a pattern in another dialect: there is no verdict to give.
    return undefined;
  }
}
