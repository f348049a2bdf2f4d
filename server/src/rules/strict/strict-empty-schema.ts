import { holdsDefinitions } from '../../schema/definitions.ts';
import { pathTo } from '../../schema/walk.ts';
import { asArray, asObject, isObject, type Json, type JsonObject, type Path } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { strictTool } from '../samples.ts';
import { placeOf } from '../schema/place.ts';
import { checksOfStrictSchemas } from './strict-schemas.ts';

export const strictEmptySchema: Rule = {
  id: 'strict-empty-schema',
  severity: 'error',
  summary: 'A strict schema has `{}` or `true` where a schema belongs.',
  why: 'Both allow any value, and strict mode needs a type for each. Libraries write them for `any` and `unknown`. A definition may never be compiled, so there it is a warning.',
  apiMessage: [
    'Empty schema ({}) that accepts any JSON value is not supported',
    "For 'object' type, property 'properties' is not supported",
  ],
  evidence: EVIDENCE.reports,
  fixability: 'none',
  samples: { bad: [strictTool({ note: {} })], good: [strictTool({ note: { type: 'string' } })] },
  ...checksOfStrictSchemas(({ subschemas, subject, kind, report }) => {
    const [root] = subschemas;
    // A tool's root has a rule of its own.
    if (root && kind === 'an output format' && allowsAnything(root.schema))
      report({ path: pathTo(root), message: `The schema of ${subject} allows any value, which the API refuses.` });
    for (const subschema of subschemas) {
      for (const { path, value } of childrenOf(subschema.schema)) {
        if (!allowsAnything(value)) continue;
        const isCertain = !holdsDefinitions(String(path[0]));
        const name = quote(path.findLast((step) => typeof step === 'string'));
        report({
          path: pathTo(subschema, ...path),
          severity: isCertain ? 'error' : 'warning',
          message: `${placeOf(subschema, subject)} allows any value for ${name}, which the API ${isCertain ? 'refuses' : 'may refuse'} on ${kind}. Give it a type.`,
        });
      }
    }
  }),
};

function allowsAnything(schema: Json | undefined): boolean {
  return schema === true || (isObject(schema) && Object.keys(schema).length === 0);
}

/** Under the keywords that strict mode supports. `true` is no `Subschema`, so only its parent shows it. */
function childrenOf(schema: JsonObject): { path: Path; value: Json | undefined }[] {
  return [
    ...['properties', '$defs', 'definitions'].flatMap((keyword) =>
      Object.entries(asObject(schema[keyword]) ?? {}).map(([key, value]) => ({ path: [keyword, key], value })),
    ),
    ...['anyOf', 'allOf'].flatMap((keyword) =>
      asArray(schema[keyword]).map((value, index) => ({ path: [keyword, index], value })),
    ),
    { path: ['items'], value: schema.items },
  ];
}
