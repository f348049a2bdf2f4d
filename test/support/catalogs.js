// Generators of catalogs, sound and faulty, in the shapes and layouts that people save.
import * as fc from 'fast-check';
import { BM25 } from '../../server/src/rules/samples.ts';

const optional = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const rarely = (...values) => fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, fc.constantFrom(...values));

const property = fc.constantFrom(
  { type: 'string', description: 'The code on the {receipt}, "as printed".' },
  { type: 'int', minimum: 0, exclusiveMinimum: true },
  { type: 'STRING', required: true },
  { type: 'string', required: false, description: null },
  { type: ['str', 'string', null] },
  { type: 'array', items: [{ type: 'string' }, { type: 'float' }], additionalItems: false },
  { type: 'dict', required: true, properties: { inner: { type: 'bool', required: true } } },
  { anyOf: [{ type: 'string' }, { type: 'null' }], maxLength: '8' },
  'string',
);
const schema = fc.record({
  type: fc.constantFrom('object', 'object', 'dict', undefined),
  properties: optional({ code: property, days: property, to: property }),
  required: rarely(['code'], ['code', 'code'], 'code'),
});
const name = fc.constantFrom('track_parcel', 'print_label', 'weigh_box', 'book_van', 'list_depots', 'depot.open');
const description = fc.constantFrom(
  'Track a parcel and tell when it will arrive.',
  'Print a label // for a box [in "any" size], then weigh it.',
  'TODO',
  undefined,
);

const custom = fc.record({
  name,
  description,
  defer_loading: fc.constantFrom(true, true, undefined, 'true'),
  deferLoading: rarely(true),
  strict: rarely(true, 'true'),
  cache_control: rarely({ type: 'ephemeral' }, { type: 'ephemeral', ttl: '1h' }, 'ephemeral'),
  annotations: rarely({ readOnlyHint: true }),
  input_examples: rarely([{ code: 'A1' }], [{ other: 1 }]),
  input_schema: schema,
});
const entry = fc.oneof(
  { weight: 6, arbitrary: custom },
  fc.record({ name, description, inputSchema: schema }),
  fc.record({ type: fc.constant('function'), function: fc.record({ name, description, parameters: schema }) }),
  fc.constantFrom(
    BM25,
    { ...BM25, defer_loading: true },
    { ...BM25, name: 'search' },
    { type: 'mcp_toolset', mcp_server_name: 'depot', defer_loading: true },
  ),
);

const messages = [{ role: 'user', content: [{ type: 'text', text: 'Where is it?' }] }];
const searches = [{ query: 'track parcel', expect: ['track_parcel'] }, { pattern: '(' }];
const halves = (tools) => [tools.slice(0, 2), tools.slice(2)];
const asRequest = (tools) => ({ model: 'claude-haiku-5-5', max_tokens: 9, tools, messages });
const WRAPPERS = [
  (tools) => ({ groups: halves(tools).map((half) => ({ title: 'Depot', tools: half })) }),
  (tools) => ({ requests: halves(tools).map((half) => ({ custom_id: 'a', params: asRequest(half) })) }),
  (tools) => ({ depot: halves(tools)[0], office: halves(tools)[1] }),
  (tools) => ({ tools: [...halves(tools)[0], { type: 'namespace', name: 'depot', tools: halves(tools)[1] }] }),
  (tools) => tools,
  (tools) => ({ tools, searches }),
  (tools) => ({ model: 'claude-haiku-5-5', tools, messages, tool_choice: { type: 'tool', name: 'book_van' } }),
  (tools) => ({ messages, max_tokens: 9, tools }),
  (tools) => ({ jsonrpc: '2.0', result: { tools } }),
  (tools) => Object.fromEntries(tools.map((tool, index) => [`tool_${index}`, tool])),
];
const LAYOUTS = [
  (value) => JSON.stringify(value),
  (value) => JSON.stringify(value, undefined, 2),
  (value) => JSON.stringify(value, undefined, '\t').replaceAll('\n', '\r\n'),
  (value) =>
    JSON.stringify(value, undefined, 2).replace(/(true|"),?$/gm, (end, _value, offset) =>
      offset % 3 === 0 ? `${end} // note ${offset} "{` : offset % 3 === 1 ? end : `${end} /* note ${offset} */`,
    ),
];

export const catalogValue = fc
  .tuple(fc.array(entry, { minLength: 1, maxLength: 6 }), fc.constantFrom(...WRAPPERS))
  .map(([tools, wrap]) => JSON.parse(JSON.stringify(wrap(tools))));

const asLines = (values) => values.map((value) => JSON.stringify(value)).join('\n');

export const catalogText = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.tuple(catalogValue, fc.constantFrom(...LAYOUTS)).map(([value, layOut]) => layOut(value)),
  },
  fc.array(entry, { minLength: 1, maxLength: 4 }).map(asLines),
  fc
    .array(entry, { minLength: 1, maxLength: 4 })
    .map((tools) => asLines(halves(tools).map((half) => ({ body: asRequest(half) })))),
);

const FRAGMENTS = [
  '',
  '',
  '"',
  '{',
  '}',
  '[',
  ']',
  ',',
  ':',
  '\\',
  '/*',
  '*/',
  '//',
  '\n',
  '\r',
  ' ',
  'x',
  '"tools": [',
  '"defer_loading": true,',
  '{"name":"pasted","input_schema":{"type":"object"}},',
];

/** `at` is reduced to the length that the text has by then. */
export const keystroke = fc.record({
  at: fc.nat(),
  removed: fc.constantFrom(0, 0, 1, 1, 7, 150),
  text: fc.constantFrom(...FRAGMENTS),
});
