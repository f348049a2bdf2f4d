import { asArray } from '../../catalog/json.ts';
import type { Change } from '../../edit/change.ts';
import { quote } from '../../prose.ts';
import type { JsonObject } from '../../protocol.ts';
import { propertiesOf } from '../../schema/walk.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

const COMBINATORS = ['oneOf', 'anyOf', 'allOf'];

export const schemaRootCombinator: Rule = {
  id: 'schema-root-combinator',
  severity: 'error',
  summary: '`oneOf`, `anyOf` or `allOf` stands at the root of `input_schema`.',
  why: 'They are allowed at any other depth. List all arguments under `properties`, and say in the description which go together.',
  apiMessage: 'input_schema does not support oneOf, allOf, or anyOf at the top level',
  source: SOURCES.schemas,
  samples: {
    bad: [toolWith({ code: {}, order: {} }, { anyOf: [{ required: ['code'] }, { required: ['order'] }] })],
    good: [toolWith({ code: {}, order: {} })],
  },
  checkEntry({ subschemas: [root], subject, report }): void {
    for (const keyword of COMBINATORS) {
      if (root?.schema[keyword] === undefined) continue;
      report({
        path: ['input_schema', keyword],
        anchor: 'key',
        message: `The schema of ${subject} has ${quote(keyword)} at its root, where the API refuses it.`,
        fixes: () => [
          {
            title: `Merge the arguments of ${quote(keyword)} into "properties", dropping its constraint`,
            changes: flatten(root.schema, keyword),
          },
        ],
      });
    }
  },
};

function flatten(schema: JsonObject, keyword: string): Change[] {
  const declared = asArray(schema[keyword]).flatMap((branch) => Object.entries(propertiesOf(branch)));
  const missing = [...new Set(declared.map(([name]) => name))].filter(
    (name) => !Object.hasOwn(propertiesOf(schema), name),
  );
  const additions = missing.map((name): Change => {
    const variants = [
      ...new Map(declared.filter(([key]) => key === name).map(([, value]) => [JSON.stringify(value), value!])).values(),
    ];
    return {
      op: 'set',
      path: ['input_schema', 'properties', name],
      value: variants.length === 1 ? variants[0]! : { [keyword === 'allOf' ? 'allOf' : 'anyOf']: variants },
    };
  });
  return [...additions, { op: 'remove', path: ['input_schema', keyword] }];
}
