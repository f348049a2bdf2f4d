import { libraryBehind } from '../../schema/library-internals.ts';
import { pathTo } from '../../schema/walk.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool, toolWith } from '../samples.ts';
import { placeOf } from './place.ts';

export const unconvertedSchema: Rule = {
  id: 'unconverted-schema',
  severity: 'warning',
  summary: 'A schema holds the internals of a Zod, Valibot, ArkType, Yup or Joi object instead of JSON Schema.',
  why: 'This is what `JSON.stringify` makes of such an object. The API ignores keywords that it does not know, so it may accept the tool, but the arguments, their limits and their descriptions are missing or garbled.',
  evidence: EVIDENCE.jsonSchema,
  fixability: 'none',
  isAbout: 'tool',
  samples: {
    bad: [
      tool({ input_schema: { type: 'object', def: { type: 'object', shape: { id: { def: { type: 'string' } } } } } }),
    ],
    good: [toolWith({ id: { type: 'string' } })],
  },
  checkEntry({ subschemas, subject, report }): void {
    for (const subschema of subschemas) {
      const { schema, parent } = subschema;
      // The map of arguments that MCP servers take is also passed whole for a schema.
      const inner = parent || schema.properties ? [schema.properties] : Object.values(schema);
      const library = libraryBehind(schema) ?? inner.map(libraryBehind).find(Boolean);
      // One call is missing, however many arguments show it.
      if (library)
        return report({
          path: pathTo(subschema),
          anchor: 'key',
          message: `${placeOf(subschema, subject)} holds the internals of ${library.name} instead of JSON Schema, so Claude is not told what to pass. Convert it ${library.converter ? `with ${library.converter}` : 'first'}.`,
        });
    }
  },
};
