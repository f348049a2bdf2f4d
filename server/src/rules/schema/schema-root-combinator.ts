import type { Change } from '../../model/change.ts';
import { propertiesOf } from '../../schema/walk.ts';
import { asArray, type JsonObject, type Path } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';

const COMBINATORS = ['oneOf', 'anyOf', 'allOf'];

export const schemaRootCombinator: Rule = {
  id: 'schema-root-combinator',
  severity: 'error',
  summary: '`oneOf`, `anyOf` or `allOf` stands at the root of `input_schema`.',
  why: 'They are allowed at any other depth. List all arguments under `properties`, and say in the description which go together.',
  apiMessage: 'input_schema does not support oneOf, allOf, or anyOf at the top level',
  evidence: EVIDENCE.schemas,
  fixability: 'unsafe',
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
            title: `Merge the arguments of ${quote(keyword)} into "properties", dropping the rest of it`,
            changes: flatten(root.schema, keyword),
          },
        ],
      });
    }
  },
};

function flatten(schema: JsonObject, keyword: string): Change[] {
  // By name, and then by content, so that an argument that several branches declare alike stands once.
  const variantsByName = new Map<string, Map<string, Path>>();
  asArray(schema[keyword]).forEach((branch, index) => {
    for (const [name, value] of Object.entries(propertiesOf(branch))) {
      if (Object.hasOwn(propertiesOf(schema), name)) continue;
      const variants = variantsByName.get(name) ?? new Map<string, Path>();
      variants.set(JSON.stringify(value), ['input_schema', keyword, index, 'properties', name]);
      variantsByName.set(name, variants);
    }
  });
  const joiner = keyword === 'allOf' ? 'allOf' : 'anyOf';
  const moves = [...variantsByName].flatMap(([name, variants]): Change[] => {
    const path = ['input_schema', 'properties', name];
    const places = [...variants.values()];
    if (places.length === 1) return [{ op: 'move', from: places[0]!, path }];
    return [
      { op: 'set', path, value: { [joiner]: places.map(() => null) } },
      ...places.map((from, index): Change => ({ op: 'move', from, path: [...path, joiner, index] })),
    ];
  });
  return [...moves, { op: 'remove', path: ['input_schema', keyword] }];
}
