import * as fc from 'fast-check';
import { createScanner } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { RULES } from '../../../../server/src/rules/index.ts';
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
import { Frame } from '../../../../server/src/sources/json/frame.ts';
import { catalogText } from '../../../support/catalogs.js';
import { afterAction, afterEdits, findings, listed, open, toText } from '../../../support/documents.js';
import { actionsIn, fixAll, setUpSearch } from '../../../support/features.js';
import { runsTimes } from '../../../support/runs.js';

/** Stands for a number that parsing would round. Each gets digits of its own. */
const BIG = '<big>';
const HOUR = { cache_control: { type: 'ephemeral', ttl: '1h' } };
const bounded = { type: 'integer', maximum: BIG };
const refTo = (pointer) => ({ $ref: `#/${pointer}` });
const { name, description } = tool();

/** Faults whose fixes move or rewrite more than one value, beyond those in the rules' own samples. */
const FAULTS = [
  [BM25, tool({ ...DEFERRED, cache_control: { type: 'ephemeral', weight: BIG } })],
  [{ ...BM25, ...CACHED }, tool({ ...DEFERRED, ...HOUR })],
  [tool(HOUR), otherTool(CACHED)],
  [tool({ properties: { id: bounded } })],
  [tool({ input_examples: { id: BIG } })],
  [tool({ input_schema: { id: bounded, other: refTo('id') } })],
  [toolWith([])],
  [toolWith({ a: { items: [bounded] }, b: refTo('properties/a/items/0') })],
  [toolWith({ a: { items: [bounded, {}], additionalItems: bounded }, b: refTo('properties/a/additionalItems') })],
  [toolWith({ 'a b': bounded, c: refTo('properties/a%20b') }, { required: ['a b'] })],
  [toolWith({ a: { anyOf: bounded, examples: BIG, minimum: BIG, exclusiveMinimum: true, required: true } })],
  [
    toolWith(
      {},
      { anyOf: [{ properties: { a: bounded, b: {} } }, { properties: { a: {}, c: refTo('anyOf/0/properties/b') } }] },
    ),
  ],
  [strictTool({ a: { ...bounded, description: 'The id.' }, b: { contains: bounded } })],
  [strictTool({ a: { oneOf: [{ const: BIG }] }, b: refTo('properties/a/oneOf/0') })],
  [
    BM25,
    {
      type: 'function',
      function: { name, description, parameters: { ...bounded, type: 'object' } },
      input_examples: [{ id: BIG }],
      ...DEFERRED,
      ...CACHED,
    },
  ],
  [BM25, { toolSpec: { name, description, inputSchema: { json: { type: 'object', properties: { a: bounded } } } } }],
  [toolWith({ a: bounded }), ...['a', 'b'].map((other) => ({ toolSpec: { name: other, inputSchema: { json: {} } } }))],
  request([tool()], { tool_choice: { type: 'function', function: { name, weight: BIG } } }),
  request([tool()], { model: 'claude-opus-5-5', tool_choice: { type: 'tool', name, weight: BIG } }),
];

const SAMPLES = RULES.map(({ samples }) => samples).filter(
  (samples) => !Object.getOwnPropertyDescriptor(samples, 'bad').get,
);

const COMMENTS = [() => '', () => '', (id) => `/* note ${id} */`, (id) => `// note ${id} "{\n`];

/** Puts comments between the tokens, and digits in place of each `BIG`. */
function decorate(text, choices) {
  const scanner = createScanner(text, true);
  let result = '';
  for (let end = 0, id = 0; end < text.length; id++) {
    scanner.scan();
    const token = text.slice(end, (end = scanner.getPosition()));
    result += token.replace(`"${BIG}"`, `9007199254740993${id}1`) + COMMENTS[choices[id % choices.length]](`c${id}`);
  }
  return result;
}

const decorated = (texts) =>
  fc
    .tuple(texts, fc.array(fc.nat(COMMENTS.length - 1), { minLength: 1, maxLength: 11 }))
    .map(([text, choices]) => decorate(text, choices));
const all = (text, pattern) => (text.match(pattern) ?? []).toSorted();
const countOf = (rule, text, options) =>
  findings(open(text, options)).filter((finding) => finding.rule === rule).length;

function expectNothingLost(before, after, title, options) {
  const context = `${title}\n${after}`;
  expect(all(after, /note \w+/g), context).toEqual(all(before, /note \w+/g));
  for (const rule of ['syntax-error', 'duplicate-key'])
    expect(countOf(rule, after, options), context).toBeLessThanOrEqual(countOf(rule, before, options));
  if (/^Remove |dropping/.test(title) && !title.startsWith('Merge')) return;
  expect(all(after, /\d{17,}/g), context).toEqual(all(before, /\d{17,}/g));
  expect(countOf('dangling-ref', after, options), context).toBeLessThanOrEqual(
    countOf('dangling-ref', before, options),
  );
}

async function tryEveryEdit(text, options = {}) {
  const document = open(text, options);
  const actions = findings(document).flatMap(({ start }) => actionsIn(document, { start, end: start }));
  for (const action of actions.filter(({ edit }) => edit)) {
    const after = (await afterAction(action))[options.fileName ?? 'tools.json'];
    if (after !== undefined) expectNothingLost(text, after, action.title, options);
  }
  expectNothingLost(text, fixAll(document).result.buffer.text, 'Safe fixes', options);
  if (document.role === 'catalog' && !text.includes('weight'))
    expectNothingLost(text, afterEdits(document, setUpSearch(document, {}).fileEdits ?? []), 'Set up', options);
}

describe("every comment, every number's digits and every reference survive each fix", () => {
  const few = runsTimes(1 / 40);
  const layouts = (content) =>
    fc.constantFrom(toText(content), typeof content === 'string' ? content : JSON.stringify(content));

  test.each(FAULTS.map((content) => [content]))('in fault %#', (content) =>
    fc.assert(fc.property(decorated(layouts(content)), tryEveryEdit), few),
  );

  test.each(SAMPLES)('in the sample of rule %#', (samples) =>
    fc.assert(
      fc.property(decorated(layouts(samples.bad)), (text) => tryEveryEdit(text, samples)),
      few,
    ),
  );

  test('in generated catalogs', () => fc.assert(fc.property(decorated(catalogText), tryEveryEdit), runsTimes(1 / 8)));
});

const fixedText = (content, grade) => fixAll(open(content), grade).result.buffer.text;
const fixed = (content, grade) => new Frame(fixedText(content, grade)).value;

test('a breakpoint moves with the comments in it, and takes the indentation of its new place', () => {
  const commented = (content) =>
    toText(content)
      .replace('"1h"', '"1h" // traffic is bursty')
      .replace('"properties": []', '"properties": [ /* none yet */ ]');
  expect(fixedText(commented([BM25, toolWith([], {}, { ...DEFERRED, ...HOUR })]))).toBe(
    commented([{ ...BM25, ...HOUR }, toolWith([], {}, DEFERRED)]).replace('[ /* none yet */ ]', '{ /* none yet */ }'),
  );
});

test("an hour's breakpoint is shortened only to land behind a shorter one, and the title says so", async () => {
  const document = open([tool({ ...DEFERRED, ...HOUR }), otherTool(CACHED), BM25]);
  const { start } = findings(document).find(({ rule }) => rule === 'deferred-cache-control');
  const [move] = actionsIn(document, { start, end: start });
  expect(move.title).toContain('as a five-minute one');
  expect(JSON.parse((await afterAction(move))['tools.json'])[2].cache_control.ttl).toBe('5m');
});

test.each([
  [
    'one schema in brackets',
    { a: { items: [{ type: 'string' }] }, b: refTo('properties/a/items/0') },
    'properties/a/items',
  ],
  ['a tuple', { a: { items: [{}, {}] }, b: refTo('properties/a/items/1') }, 'properties/a/prefixItems/1'],
  ['a renamed argument', { 'a[]': {}, b: refTo('properties/a[]') }, 'properties/a'],
])('a reference follows %s', (_what, properties, pointer) => {
  expect(fixed([toolWith(properties)], 'all')[0].input_schema.properties.b).toEqual(refTo(pointer));
});

test('a reference below an $id counts from there', () => {
  const inner = { $id: 'inner', items: [{}, {}], not: refTo('items/1') };
  expect(fixed([toolWith({ a: inner })])[0].input_schema.properties.a.not).toEqual(refTo('prefixItems/1'));
});

test.each([
  ['a description that is no string', [strictTool({ a: { minimum: 1, description: ['The id.'] } })], 'is not a string'],
  [
    'a schema that is no object',
    [tool({ input_schema: 'schemas/a.json', required: ['a'] }), otherTool()],
    'is not an object',
  ],
  [
    'a key that is there',
    [{ name: 'a', inputSchema: {} }, { name: 'b', inputSchema: {} }, tool({ inputSchema: {} })],
    'already',
  ],
])('a fix that would overwrite %s is refused', async (_what, content, reason) => {
  const document = open(content);
  const actions = actionsIn(document, { start: 0, end: Infinity }).filter(({ title }) => /^(Move|Convert)/.test(title));
  expect(await afterAction(actions[0])).toEqual({ refused: expect.stringContaining(reason) });
});

test.each([
  ['**/*.{a,b}', '**/*.{a,b}', ['**/*.{a,b}']],
  ['old', ['old'], ['old']],
])('the glob %s is never split', (exclude, safely, unsafely) => {
  const after = (grade) =>
    JSON.parse(fixAll(open({ exclude }, { fileName: 'toolwright.json' }), grade).result.buffer.text);
  expect([after('safe').exclude, after('all').exclude]).toEqual([safely, unsafely]);
});

describe('one odd entry', () => {
  const mcp = (own) => ({ name: own, description, inputSchema: { type: 'object' }, title: own });
  const plain = (own) => ({ name: own, description, inputSchema: { type: 'object' } });
  const wrapped = (own) => ({ type: 'function', function: { name: own, description, parameters: { type: 'object' } } });

  test.each([mcp, wrapped])('is the fault in a file of another dialect, and is converted to that', (foreign) => {
    const content = [foreign('scan'), foreign('weigh'), tool()];
    expect([listed(content), fixed(content)]).toEqual([['foreign-entry at /2/input_schema'], content]);
    expect(fixed(content, 'all')).toEqual([foreign('scan'), foreign('weigh'), { ...foreign(name), title: undefined }]);
  });

  test.each([
    ['one tool of each', [plain('scan'), tool()]],
    ['a search tool among MCP tools', [BM25, plain('scan'), plain('weigh')]],
  ])('converts nothing unasked in %s', (_what, content) => {
    expect([listed(content).length > 0, fixed(content)]).toEqual([true, content]);
  });

  test('does not make a request for Claude pass as one for a gateway', () => {
    expect(listed(request([plain('scan'), plain('weigh'), wrapped('open')]))).toHaveLength(3);
  });

  test('is converted with a title that names what goes', () => {
    const document = open([tool(), otherTool(), mcp('scan')]);
    expect(actionsIn(document, { start: 0, end: Infinity }).find(({ finding }) => finding).title).toBe(
      'Convert to the Anthropic format, dropping "title"',
    );
  });
});
