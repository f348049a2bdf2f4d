import type { Change } from '../../model/change.ts';
import { intendedType, isBareArguments } from '../../schema/keywords.ts';
import { libraryBehind } from '../../schema/library-internals.ts';
import { asString, isObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

export const schemaRootType: Rule = {
  id: 'schema-root-type',
  severity: 'error',
  summary: '`input_schema` does not have `"type": "object"`.',
  why: "A tool's input is always an object, and the schema must say so.",
  apiMessage: [
    "input_schema.type: Input should be 'object'",
    'input_schema.type: Field required',
    'inputSchema.json.type must be one of the following: object.',
  ],
  evidence: EVIDENCE.sdk,
  fixability: 'safe',
  samples: { bad: [tool({ input_schema: { properties: {} } })], good: [tool()] },
  checkEntry({ subschemas: [root], subject, report }): void {
    if (!root || root.schema.type === 'object') return;
    const { schema } = root;
    const { type } = schema;
    const path = ['input_schema', 'type'];
    const message = `The schema of ${subject} has ${type === undefined ? 'no type' : `the type ${quote(type)}`}, but the API demands "object".`;
    // Only converting it helps, which unconverted-schema says.
    if (libraryBehind(schema)) return report({ path, message });
    // A type would hide bare arguments rather than mend them.
    const isSchema = !isBareArguments(schema);
    const safe =
      type === undefined
        ? isSchema && schema.items === undefined
        : [type].flat().every((name) => intendedType(asString(name) ?? '') === 'object');
    const setType: Change = { op: 'set', path, value: 'object' };
    const advice = isSchema ? '' : ' Arguments belong under "properties".';
    report({
      path,
      message: message + advice,
      fixes: () => [
        isSchema || !Object.values(schema).every(isObject)
          ? { title: 'Set "type" to "object"', safe, changes: [setType] }
          : {
              title: 'Put the arguments under "properties"',
              changes: [{ op: 'wrap', path: ['input_schema'], key: 'properties' }, setType],
            },
      ],
    });
  },
};
