import Ajv from 'ajv/dist/2020.js';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN_TYPES } from '../../../server/src/api/tool-types.ts';
import { outlineOf } from '../../../server/src/features/editing/outline.ts';
import { RULES } from '../../../server/src/rules/index.ts';
import { tool } from '../../../server/src/rules/samples.ts';
import { KEYWORDS } from '../../../server/src/schema/keywords.ts';
import { keywordFaults } from '../../../server/src/schema/meta-schema.ts';
import { subschemasOf } from '../../../server/src/schema/walk.ts';
import { Frame } from '../../../server/src/sources/json/frame.ts';
import { catalogText, keystroke } from '../../support/catalogs.js';
import { afterAction, afterEdits, findings, open } from '../../support/documents.js';
import {
  actionsIn,
  budgetOf,
  checkerFor,
  complete,
  hover,
  previewSearch,
  setUpSearch,
} from '../../support/features.js';
import { runsTimes } from '../../support/runs.js';

const TRAPS = ['__proto__', 'constructor', 'toString', 'hasOwnProperty', '', '0', '~/'];

function jsonFrom(keys, words) {
  const key = fc.constantFrom(...keys, ...TRAPS);
  const leaf = fc.constantFrom(null, true, false, 0, 1, -1, 1.5, ...words, ...TRAPS);
  return fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie('value'), { maxLength: 3 }), tie('object')),
    object: fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  }));
}

const schemas = jsonFrom(
  [...KEYWORDS.keys(), 'type', 'properties', 'items'],
  ['string', 'object', 'int', '#', '#/properties', 'a#b', '(', '%'],
);
const apiKeys =
  'name description type defer_loading cache_control ttl strict configs default_config enabled tools allowed_callers allowed_domains input_examples input_schema inputSchema function toolSpec parameters content tool_name input query pattern expect limit mcp_server_name url'.split(
    ' ',
  );
const api = jsonFrom(apiKeys, [
  'tool',
  'tool_reference',
  'tool_result',
  'server_tool_use',
  'ephemeral',
  '1h',
  'direct',
  'a',
]);
const entry = fc
  .tuple(
    fc.oneof(
      fc.record({ name: fc.constant('a'), strict: fc.boolean(), input_schema: schemas.object }),
      fc.constantFrom(...BUILT_IN_TYPES.keys()).map((type) => ({ type })),
    ),
    api.object,
  )
  .map(([base, rest]) => ({ ...base, ...rest }));
const file = fc.record({
  tools: fc.array(fc.oneof(entry, entry, api.value), { maxLength: 3 }).map((entries) => [...entries, tool()]),
  messages: fc.oneof(api.value, fc.array(fc.record({ content: api.value }))),
  tool_choice: api.value,
  mcp_servers: api.value,
  system: api.value,
  searches: api.value,
});

test('no rule, fix or feature throws on arbitrary JSON, and every fix leaves valid JSON', async () => {
  await fc.assert(
    fc.property(file, api.value, async (content, settings) => {
      const document = open(JSON.stringify(content), {
        settings: JSON.stringify({ ignore: settings, rules: settings, exclude: [] }),
      });
      const all = findings(document);
      expect(all.filter(({ message }) => message.includes('fault in Toolwright'))).toEqual([]);
      for (const { start } of all) {
        for (const action of actionsIn(document, { start, end: start }).filter(({ edit }) => edit)) {
          const { refused: _refused, ...texts } = await afterAction(action);
          for (const text of Object.values(texts)) expect(new Frame(text).value, action.title).toBeDefined();
        }
      }
      expect(budgetOf(document).tokens.all).toBeGreaterThan(0);
      expect(previewSearch(document, { mode: 'bm25', text: 'constructor parcel' }).total).toBeGreaterThan(0);
      expect(new Frame(afterEdits(document, setUpSearch(document, {}).fileEdits ?? [])).value).toBeDefined();
      expect(outlineOf(document).length).toBeGreaterThan(0);
    }),
  );
});

test('completion and hovers stay within the text, wherever it is half typed', async () => {
  await fc.assert(
    fc.property(catalogText, keystroke, (text, { at, removed, text: typed }) => {
      const start = at % text.length;
      const document = open(text.slice(0, start) + typed + text.slice(start + removed));
      const offset = start + typed.length;
      for (const { span } of [complete(document, offset), hover(document, offset)].filter(Boolean))
        expect(span.start <= offset && offset <= span.end).toBe(true);
    }),
    runsTimes(5),
  );
});

test('the keyword table gives the verdict of the 2020-12 meta-schema', async () => {
  const isValid = new Ajv({ validateFormats: false }).getSchema('https://json-schema.org/draft/2020-12/schema');
  await fc.assert(
    fc.property(schemas.object, (schema) => {
      expect(subschemasOf(schema).every((subschema) => keywordFaults(subschema.schema).length === 0)).toBe(
        isValid(schema),
      );
    }),
    runsTimes(25),
  );
});

test('a rule that throws is reported, and hides no other', () => {
  const explode = () => {
    throw new Error('boom');
  };
  const document = open([tool({ name: 'a.b' })]);
  checkerFor(document).rules = [
    { id: 'faulty', severity: 'error', checkEntry: explode, checkCatalog: explode, checkWithIndex: explode },
    ...RULES,
  ];
  const all = findings(document);
  expect(
    all.filter(
      ({ rule, severity, message }) => rule === 'faulty' && severity === 'warning' && message.includes('boom'),
    ),
  ).toHaveLength(3);
  expect(all.map(({ rule }) => rule)).toContain('invalid-name');
});
