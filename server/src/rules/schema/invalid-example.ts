import { Validator, type OutputUnit } from '@cfworker/json-schema';
import { asArray, fromPointer, isObject, valueAt } from '../../catalog/json.ts';
import { quote } from '../../prose.ts';
import type { JsonObject } from '../../protocol.ts';
import { keywordFaults } from '../../schema/meta-schema.ts';
import { TIME_LIMIT_MS, TIMED_OUT, withinTimeLimit } from '../../search/time-limit.ts';
import { isAscii } from '../../search/words.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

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
  source: SOURCES.define,
  samples: {
    bad: [toolWith({ days: { type: 'integer' } }, {}, { input_examples: [{ days: 'two' }] })],
    good: [toolWith({ days: { type: 'integer' } }, {}, { input_examples: [{ days: 2 }] })],
  },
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
        message: `The examples of ${subject} are unchecked: ${TOO_SLOW}.`,
      });
    faults.forEach((fault, index) => {
      if (!fault) return;
      const within = fromPointer(decodeURI(fault.instanceLocation));
      const problem =
        fault.keyword === 'false'
          ? `The schema does not allow ${quote(within.at(-1))}.`
          : fault.error.replace(/^Instance/, within.length > 0 ? 'The value' : 'It');
      report({
        path: ['input_examples', index, ...within],
        // Regex dialects differ on which letters and digits lie outside ASCII, and the API's is not known.
        severity:
          fault.keyword === 'pattern' && !isAscii(JSON.stringify(valueAt(examples, [index, ...within])) ?? '')
            ? 'warning'
            : 'error',
        message: `Example ${index + 1} of ${subject} does not fit its schema. ${problem}`,
      });
    });
  },
};

function firstFault(schema: JsonObject, example: JsonObject): OutputUnit | undefined {
  try {
    // The validator writes into the schema, and would take an example's inherited `constructor` for an argument.
    const validator = new Validator(
      { ...structuredClone(schema), $schema: undefined },
      { draft: '2020-12', formatAssertions: false },
    );
    const bare: unknown = JSON.parse(JSON.stringify(example), (_key, value: unknown) =>
      isObject(value) ? { __proto__: null, ...value } : value,
    );
    const { errors } = validator.validate(bare);
    return errors.find(({ keyword }) => !CONTAINERS.has(keyword)) ?? errors[0];
  } catch {
    // A reference that leads nowhere, or a pattern in another dialect: there is no verdict to give.
    return undefined;
  }
}
