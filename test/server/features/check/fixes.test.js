import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  BM25,
  CACHED,
  DEFERRED,
  otherTool,
  request,
  strictTool,
  tool,
  toolWith,
} from '../../../../server/src/rules/samples.ts';
import { changeText } from '../../../../server/src/sources/json/edit/change-text.ts';
import { styleOf } from '../../../../server/src/sources/json/edit/style.ts';
import { applyEdits, Draft } from '../../../../server/src/text/edits.ts';
import { catalogText } from '../../../support/catalogs.js';
import { afterEdits, findings, open, textOfEntry } from '../../../support/documents.js';
import { actionsIn, fixAll } from '../../../support/features.js';

const fixed = (content) => JSON.parse(fixAll(open(content)).result.buffer.text);
const errorsOf = (document) => findings(document).filter(({ severity }) => severity === 'error');

test('safe fixes settle, keep the file valid, add no error and change nothing outside their entries', async () => {
  await fc.assert(
    fc.property(catalogText, (text) => {
      const document = open(text);
      const { fileEdits, result, applied } = fixAll(document);
      const after = result.buffer.text;
      expect(afterEdits(document, fileEdits)).toBe(after);
      expect(fixAll(result).fileEdits).toEqual([]);

      const known = errorsOf(document).map(({ rule }) => rule);
      expect(errorsOf(result).filter(({ rule }) => !known.includes(rule) || rule === 'syntax-error')).toEqual([]);
      expect(new Set(after.match(/note \d+/g))).toEqual(new Set(text.match(/note \d+/g)));
      expect(/(?<!\r)\n/.test(after)).toBe(/(?<!\r)\n/.test(text));

      expect(result.source.outer.value).toEqual(document.source.outer.value);
      const movesBreakpoint = applied.some(({ rule }) => rule === 'deferred-cache-control');
      document.entries.forEach((_entry, index) => {
        if (movesBreakpoint || applied.some(({ entry }) => entry === index || entry === undefined)) return;
        expect(textOfEntry(result, index)).toBe(textOfEntry(document, index));
      });
    }),
  );
});

describe('the evident meaning of a schema', () => {
  test.each([
    [{ type: 'int' }, { type: 'integer' }],
    [{ type: 'STRING' }, { type: 'string' }],
    [{ type: 'dict' }, { type: 'object' }],
    [{ type: 'any' }, {}],
    [{ type: 'string | None' }, { type: ['string', 'null'] }],
    [{ type: ['string', null] }, { type: ['string', 'null'] }],
    [{ minimum: 0, exclusiveMinimum: true }, { exclusiveMinimum: 0 }],
    [{ maximum: 9, exclusiveMaximum: false }, { maximum: 9 }],
    [
      { items: [{}, {}], additionalItems: false },
      { prefixItems: [{}, {}], items: false },
    ],
    [{ items: [], additionalItems: false }, { items: false }],
    [{ properties: [] }, { properties: {} }],
    [{ maxLength: '8', description: null }, { maxLength: 8 }],
    ['string', { type: 'string' }],
  ])('%j is %j', (before, after) => {
    expect(fixed([toolWith({ a: before })])).toEqual([toolWith({ a: after })]);
  });

  test('required flags move into the list, at every depth', () => {
    const nested = { type: 'object', required: true, properties: { c: { required: true } } };
    expect(fixed([toolWith({ a: { required: false }, b: nested })])).toEqual([
      toolWith({ a: {}, b: { type: 'object', properties: { c: {} }, required: ['c'] } }, { required: ['b'] }),
    ]);
  });
});

describe('the evident meaning of an entry', () => {
  const { name, description, input_schema: schema } = tool();
  test.each([
    ['deferLoading', tool({ deferLoading: 'true' }), tool(DEFERRED)],
    ['a bare cache type', tool({ cache_control: 'ephemeral' }), tool(CACHED)],
    ['an open strict object', strictTool({}, { additionalProperties: undefined }), strictTool({})],
    ['an MCP tool', { name, description, inputSchema: schema }, tool()],
    ['an OpenAI function', { type: 'function', function: { name, description, parameters: schema } }, tool()],
    ['an OpenAI function without parameters', { type: 'function', name, description }, tool()],
    ['a Bedrock tool', { toolSpec: { name, description, inputSchema: { json: schema } } }, tool()],
    [
      'a flag on a toolset',
      { type: 'mcp_toolset', mcp_server_name: 'd', ...DEFERRED },
      { type: 'mcp_toolset', mcp_server_name: 'd', default_config: DEFERRED },
    ],
  ])('%s', (_case, before, after) => {
    expect(fixed([BM25, before])).toEqual([BM25, after]);
  });

  test('the search tool is loaded, and then takes the breakpoint', () => {
    expect(fixed([{ ...BM25, ...DEFERRED }, tool({ ...DEFERRED, ...CACHED })])).toEqual([
      { ...BM25, ...CACHED },
      tool(DEFERRED),
    ]);
  });

  const serial = { disable_parallel_tool_use: true };
  test.each([
    [
      { type: 'function', function: { name }, ...serial },
      { type: 'tool', name, ...serial },
    ],
    [
      { type: 'required', ...serial },
      { type: 'any', ...serial },
    ],
    [
      { type: 'Auto', ...serial },
      { type: 'auto', ...serial },
    ],
    [{ name }, { type: 'tool', name }],
    ['none', { type: 'none' }],
  ])('the tool choice %j', (before, after) => {
    expect(fixed(request([tool()], { tool_choice: before })).tool_choice).toEqual(after);
  });

  test.each(['a.example, b.example', '["a.example","b.example"]'])('the domains %s', (written) => {
    const [web] = fixed([{ type: 'web_search_20250305', name: 'web_search', blocked_domains: written }]);
    expect(web.blocked_domains).toEqual(['a.example', 'b.example']);
  });

  test('a number that is put in a list keeps its digits', () => {
    const text = JSON.stringify([toolWith({ a: { examples: 1 } })]).replace(':1', ':9223372036854775807');
    expect(fixAll(open(text)).result.buffer.text).toContain('[9223372036854775807]');
  });
});

test('an argument is renamed wherever it is required', () => {
  const schemaFor = (name) =>
    toolWith({ [name]: {}, b: {} }, { required: [name], dependentRequired: { [name]: ['b'], b: [name] } });
  expect(JSON.parse(fixAll(open([schemaFor('a[]')]), 'all').result.buffer.text)).toEqual([schemaFor('a')]);
});

test('two arguments are never renamed to one name', () => {
  const { text } = fixAll(open([toolWith({ 'ids[]': {}, $ids: {} })]), 'all').result.buffer;
  expect(Object.keys(JSON.parse(text)[0].input_schema.properties)).toHaveLength(2);
});

describe('unsafe fixes move what is misplaced, and lose none of it', () => {
  const properties = {
    city: { type: 'string', description: 'Where to.' },
    day: { type: 'string', description: 'When.' },
  };
  const schema = { type: 'object', properties, required: ['city', 'day'] };
  test.each([
    ['a schema under another key', tool({ input_schema: undefined, schema })],
    ['"required" beside the schema', toolWith(properties, {}, { required: schema.required })],
    ['"required" as one string', toolWith(properties, { required: 'city,day' })],
    ['bare arguments', tool({ input_schema: properties, required: schema.required })],
  ])('%s', (_case, before) => {
    const { text } = fixAll(open([BM25, before]), 'all').result.buffer;
    expect(JSON.parse(text)[1].input_schema).toEqual(schema);
  });
});

test.each([
  ['a name', [tool({ name: 'a.b' })]],
  ['a constraint', [strictTool({ a: { minimum: 1 } })]],
  ['a free-form object', [strictTool({ a: { type: 'object' } })]],
  [
    'an object that shares its value',
    [
      strictTool({
        a: {
          allOf: [
            { type: 'object', properties: { b: {} } },
            { type: 'object', properties: { c: {} } },
          ],
        },
      }),
    ],
  ],
  [
    'a choice that names a tool it does not force',
    request([tool()], { tool_choice: { type: 'None', name: 'track_parcel' } }),
  ],
  ['an unknown key', [tool({ owner: 'ops' })]],
  ["MCP's own key", [tool({ annotations: { destructiveHint: true } })]],
  ['an MCP tool with keys of its own', [BM25, otherTool(), { name: 'scan', title: 'Scan', inputSchema: {} }]],
  ['one schema in brackets', [toolWith({ a: { type: 'array', items: [{ type: 'string' }] } })]],
  ['examples in one string', [toolWith({ a: { examples: 'a, b' } })]],
  ['a type that is null', [toolWith({ a: { type: null } })]],
  ['a root that may be a string too', [toolWith({}, { type: ['object', 'string'] })]],
  ["a type of the author's own", [tool({ type: 'retrieval' })]],
  ['two spellings of one key', [BM25, tool({ deferLoading: true, 'defer-loading': false })]],
  ['a quoted number with too many digits', [toolWith({ a: { minimum: '0.12345678901234567890123' } })]],
  [
    'a flag that the toolset contradicts',
    [BM25, { type: 'mcp_toolset', mcp_server_name: 'd', defer_loading: false, default_config: DEFERRED }],
  ],
  ['a slip whose repair would defer every tool', [otherTool(DEFERRED), tool({ deferLoading: true })]],
])('%s is not touched unasked', (_case, content) => {
  expect(fixAll(open(content)).fileEdits).toEqual([]);
});

describe('edits keep the layout', () => {
  const set = { op: 'set', path: ['z'], value: true };
  const remove = (key) => ({ op: 'remove', path: [key] });
  test.each([
    ['{"a":1}', set, '{"a":1,"z":true}'],
    ['{ "a": 1 }', set, '{ "a": 1, "z": true }'],
    ['{\r\n\t"a": 1\r\n}', set, '{\r\n\t"a": 1,\r\n\t"z": true\r\n}'],
    ['{\n  "a": 1 // why\n}', set, '{\n  "a": 1, // why\n  "z": true\n}'],
    ['{\n  "a": 1,\n}', set, '{\n  "a": 1,\n  "z": true,\n}'],
    ['{\n  "a": 1,\n  // why b\n  "b": 2\n}', remove('a'), '{\n  // why b\n  "b": 2\n}'],
    ['{\n  "a": 1, // why a\n  "b": 2\n}', remove('b'), '{\n  "a": 1 // why a\n}'],
    ['{"a": 1, // why a\n"b": 2}', remove('b'), '{"a": 1 // why a\n}'],
    ['{\n  "a": 1.50,\n  "b": 2,\n}', remove('b'), '{\n  "a": 1.50,\n}'],
    ['{\n  // why\n  "f": {\n    "a": 1\n  }\n}', { op: 'unwrap', path: [], key: 'f' }, '// why\n{\n  "a": 1\n}'],
  ])('%j', (before, change, after) => {
    expect(changeText(before, [change], styleOf(before)).text).toBe(after);
  });
});

test('a draft knows its rounds of edits as one', async () => {
  const round = fc.array(fc.tuple(fc.nat(4), fc.nat(3), fc.string({ maxLength: 3 })), { maxLength: 4 });
  await fc.assert(
    fc.property(fc.array(round), (rounds) => {
      const original = 'abcdefghijklmnopqrstuvwxyz';
      const draft = new Draft(original);
      for (const steps of rounds) {
        let end = 0;
        draft.apply(
          steps
            .map(([gap, length, text]) => ({ start: end + gap, end: (end += gap + length), text }))
            .filter((edit) => edit.end <= draft.text.length),
        );
      }
      expect(applyEdits(original, draft.edits)).toBe(draft.text);
    }),
  );
});

describe('"Defer" and "Load up front"', () => {
  function apply(content, title) {
    const document = open(content);
    const action = actionsIn(document, { start: 0, end: document.buffer.length }).find(
      (offered) => offered.title === title,
    );
    return JSON.parse(afterEdits(document, action.edit()));
  }
  const toolset = { type: 'mcp_toolset', mcp_server_name: 'depot' };

  test('on a selection, sparing the search tool and moving the breakpoint', () => {
    expect(apply([BM25, tool(CACHED), toolset], 'Defer 2 tools')).toEqual([
      { ...BM25, ...CACHED },
      tool(DEFERRED),
      { ...toolset, default_config: DEFERRED },
    ]);
  });

  test("on a toolset's defaults and exceptions", () => {
    const mixed = {
      ...toolset,
      default_config: { enabled: true, ...DEFERRED },
      configs: { a: DEFERRED, b: { defer_loading: false } },
    };
    expect(apply([BM25, mixed], 'Load "depot" up front')[1]).toEqual({
      ...toolset,
      default_config: { enabled: true },
      configs: { b: { defer_loading: false } },
    });
  });

  test('on every member of a client toolset', () => {
    const deferred = apply([BM25, { type: 'computer_toolset_20260801' }], 'Defer "computer_toolset_20260801"');
    expect([open(deferred).entries[1].loading, errorsOf(open(deferred))]).toEqual(['deferred', []]);
  });
});
