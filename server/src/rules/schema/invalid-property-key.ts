import { MAX_PROPERTY_KEY_LENGTH } from '../../api/limits.ts';
import type { Change } from '../../model/change.ts';
import { propertiesOf } from '../../schema/walk.ts';
import { asArray, asObject, valueAt, type Json, type JsonObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';

const LEGAL = new RegExp(`^[\\w.-]{1,${MAX_PROPERTY_KEY_LENGTH}}$`);

export const invalidPropertyKey: Rule = {
  id: 'invalid-property-key',
  severity: 'error',
  summary: `The name of a top-level argument is longer than ${MAX_PROPERTY_KEY_LENGTH} characters, or has one outside letters, digits, \`_\`, \`.\` and \`-\`.`,
  why: 'Names such as `$filter` and `ids[]` come from REST APIs. Nested properties may be named anything.',
  apiMessage: "Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'",
  evidence: EVIDENCE.schemas,
  fixability: 'unsafe',
  samples: { bad: [toolWith({ 'codes[]': { type: 'array' } })], good: [toolWith({ codes: { type: 'array' } })] },
  checkEntry({ entry, subschemas: [root], subject, report }): void {
    for (const key in propertiesOf(root?.schema)) {
      if (LEGAL.test(key)) continue;
      report({
        path: ['input_schema', 'properties', key],
        anchor: 'key',
        message: `${subject} has the argument ${quote(key)}. The API allows 1 to ${MAX_PROPERTY_KEY_LENGTH} letters, digits, "_", "." or "-" in such a name.`,
        fixes: () => renaming(root!.schema, asArray(entry.tool.input_examples), key),
      });
    }
  },
};

function toLegal(key: string): string {
  return key
    .split(/[^\w.-]+/)
    .filter(Boolean)
    .join('_')
    .slice(0, MAX_PROPERTY_KEY_LENGTH);
}

function renaming(schema: JsonObject, examples: readonly Json[], key: string): Fix[] {
  const legal = toLegal(key);
  // Of two arguments with one name, the later would hide the earlier.
  const collides = Object.keys(propertiesOf(schema)).some((other) => other !== key && toLegal(other) === legal);
  if (legal === '' || collides) return [];
  const lists = [
    ['required'],
    ...Object.keys(asObject(schema.dependentRequired) ?? {}).map((name) => ['dependentRequired', name]),
  ];
  const mentions = lists.flatMap((list) =>
    asArray(valueAt(schema, list)).flatMap((name, index): Change[] =>
      name === key ? [{ op: 'set', path: ['input_schema', ...list, index], value: legal }] : [],
    ),
  );
  mentions.push(
    { op: 'rename', path: ['input_schema', 'dependentRequired', key], key: legal },
    ...examples.map((_example, index): Change => ({ op: 'rename', path: ['input_examples', index, key], key: legal })),
  );
  return [
    {
      title: `Rename to ${quote(legal)}`,
      changes: [{ op: 'rename', path: ['input_schema', 'properties', key], key: legal }, ...mentions],
    },
  ];
}
