import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toolChoices } from '../../../../server/src/analysis.ts';
import { BM25 } from '../../../../server/src/rules/samples.ts';
import { open } from '../../../support/documents.js';
import { ImportedCatalog, importedFrom, mcp } from '../../../support/imports.js';
import { runsTimes } from '../../../support/runs.js';

const DOLLARS = { type: 'number', description: 'In dollars.' };
const CENTS = { type: 'integer', description: 'In cents.' };
const pay = (amount, description) => [mcp('pay', amount && { amount }, description)];
const amountIn = ({ tools }) => tools[0].input_schema.properties?.amount;
const withSchema = (schema) => [{ ...mcp('pay'), inputSchema: { type: 'object', ...schema } }];

test('what only the source has changed is taken, text included', () => {
  const catalog = importedFrom(pay(DOLLARS));
  expect(new Set(catalog.import(pay(CENTS, 'TODO')))).toEqual(new Set(['changed pay']));
  expect([catalog.tools[0].description, amountIn(catalog), catalog.report.hasDrift]).toEqual(['TODO', CENTS, true]);
});

test('what only the author has changed stays, and is no drift', () => {
  const catalog = importedFrom(pay(DOLLARS));
  catalog.edit(([tool]) => Object.assign(tool, { description: 'Mine.', defer_loading: false }));
  catalog.replace('"number"', '"number", "minimum": 1');
  const { text, lock } = catalog;
  expect(catalog.import(pay(DOLLARS))).toEqual(['kept pay']);
  expect([catalog.text, catalog.lock, catalog.report.hasDrift]).toEqual([text, lock, false]);
});

describe.each([
  ['both sides have changed', (lock) => lock],
  ['there is no record', () => ''],
])('where %s', (_case, lockAfter) => {
  const edited = (old, text) => {
    const catalog = importedFrom(pay(DOLLARS));
    catalog.replace(old, text);
    catalog.lock = lockAfter(catalog.lock);
    return catalog;
  };

  test("the author's text stays, and both are shown in full, once as a conflict", () => {
    const mine = 'In whole US dollars. '.repeat(9);
    const catalog = edited('In dollars.', mine);
    catalog.import(pay(CENTS));
    expect(amountIn(catalog)).toEqual({ type: 'integer', description: mine });
    expect(catalog.report.notes.filter(({ kind }) => kind === 'conflict')).toMatchObject([
      { inCatalog: mine, inSource: 'In cents.' },
    ]);
    expect(catalog.import(pay(CENTS))).toEqual(['kept pay']);
  });

  test('a type follows the source, and the old one is shown', () => {
    const catalog = edited('"number"', '"string"');
    catalog.import(pay({ ...DOLLARS, type: 'integer' }));
    expect([amountIn(catalog).type, catalog.report.notes]).toMatchObject(['integer', [{ inCatalog: 'string' }]]);
  });

  test("a dropped argument with the author's text is reported until the author removes it", () => {
    const catalog = edited('In dollars.', 'Mine.');
    const without = [mcp('pay', {})];
    expect([catalog.import(without), catalog.import(without, { prune: true })]).toEqual([['gone pay'], ['gone pay']]);
    expect(amountIn(catalog).description).toBe('Mine.');
    catalog.edit(([tool]) => delete tool.input_schema.properties.amount);
    expect(catalog.import(without)).toEqual([]);
  });
});

test("without a record, the author's flags and constraints stay, and missing text is filled in", () => {
  const catalog = importedFrom(withSchema({ properties: { amount: { enum: [1] }, old: {} }, required: ['old'] }));
  catalog.edit(([tool]) => Object.assign(tool, { description: '', defer_loading: false }));
  catalog.lock = '';
  catalog.import([{ ...pay({ description: 'In cents.' })[0], strict: false }]);
  expect(catalog.tools).toEqual([
    {
      name: 'pay',
      description: 'From the server.',
      defer_loading: false,
      input_schema: { type: 'object', properties: { amount: { enum: [1], description: 'In cents.' } } },
    },
  ]);
});

test('an argument that the author has removed stays out, while the source requires another', () => {
  const catalog = importedFrom(withSchema({ properties: { a: {}, b: {} }, required: ['a', 'b'] }));
  catalog.edit(([tool]) => Object.assign(tool.input_schema, { properties: { a: {} }, required: ['a'] }));
  expect(
    catalog.import(withSchema({ properties: { a: {}, b: { type: 'string' }, c: {} }, required: ['a', 'b', 'c'] })),
  ).toContain('conflict pay');
  expect(catalog.tools[0].input_schema).toEqual({ type: 'object', properties: { a: {}, c: {} }, required: ['a', 'c'] });
});

test("the author's text in a list of schemas outlasts the source's changes to the list", () => {
  const catalog = importedFrom(pay({ anyOf: [DOLLARS, { type: 'null' }] }));
  catalog.replace('In dollars.', 'Mine.');
  catalog.import(pay({ anyOf: [DOLLARS, { type: 'string' }] }));
  const merged = { anyOf: [{ ...DOLLARS, description: 'Mine.' }, { type: 'string' }] };
  expect(amountIn(catalog)).toEqual(merged);
  expect([catalog.import(pay({ anyOf: [DOLLARS] })), amountIn(catalog)]).toEqual([['gone pay'], merged]);
});

test.each([
  ['tools.json', '"type": "number"', '/* why */ "type": "number"'],
  ['tools.yaml', 'type: number', 'type: number # why'],
])('a comment in %s outlasts the argument that it stood in', (fileName, old, text) => {
  const catalog = importedFrom([mcp('pay', { amount: DOLLARS, note: {} })], fileName);
  catalog.replace(old, text);
  catalog.import([mcp('pay', { note: {} })]);
  expect([amountIn(catalog), catalog.text]).toEqual([undefined, expect.stringContaining('why')]);
});

test('a fix is reported only when it is written', () => {
  const catalog = importedFrom(pay({ type: 'int' }));
  expect([catalog.import(pay({ type: 'int' })), catalog.report.summary]).toEqual([
    [],
    'Read 1 tool: nothing has changed.',
  ]);
  expect(catalog.import(pay({ type: 'int' }, 'Pays.'))).toEqual(['changed pay']);
  expect(catalog.import(pay({ type: 'str' }, 'Pays.'))).toEqual(['changed pay', 'fixed pay']);
});

test('a tool that asks to be always loaded is not deferred, then or later', () => {
  const always = (name) => ({ ...mcp(name), _meta: { 'anthropic/alwaysLoad': true } });
  const catalog = new ImportedCatalog([BM25]);
  const deferred = () => catalog.tools.filter((tool) => tool.defer_loading).map(({ name }) => name);
  catalog.import([always('scan'), mcp('open')]);
  expect(deferred()).toEqual(['open']);
  catalog.import([always('scan'), always('open')]);
  expect(deferred()).toEqual([]);
  catalog.replace('"defer_loading": false', '"defer_loading": true');
  catalog.import([always('scan'), always('open')]);
  expect(deferred()).toEqual(['scan']);
});

test('setting up tool search proposes to keep a tool that asks to be always loaded', () => {
  const { text } = importedFrom([{ ...mcp('scan'), _meta: { 'anthropic/alwaysLoad': true } }, mcp('open')]);
  expect(toolChoices(open(text)).map(({ kept }) => kept)).toEqual([true, false]);
});

test('a change that an alias would spread to another tool is refused', () => {
  const tools = [mcp('scan', { a: DOLLARS }), mcp('open', { a: DOLLARS })];
  const catalog = importedFrom(tools, 'tools.yaml');
  catalog.replace(
    'a:\n        type: number\n        description: In dollars.',
    'a: &a {type: number, description: In dollars.}',
  );
  catalog.replace('a:\n        type: number\n        description: In dollars.', 'a: *a');
  expect(catalog.import([mcp('scan', { a: CENTS }), tools[1]])).toMatch(/^Nothing was imported.*An alias shares/);
});

describe('for any two versions of a source', () => {
  const text = fc.constantFrom('One.', 'Two: # of // them.', 'Three\nlines\n', 'Four.');
  const plain = fc.record({ type: fc.constantFrom('string', 'number'), description: text }, { requiredKeys: ['type'] });
  const argument = fc.oneof(plain, fc.record({ anyOf: fc.array(plain, { minLength: 1, maxLength: 2 }) }));
  const argumentsOf = fc.dictionary(fc.constantFrom('a', 'description', 'constructor'), argument, {
    noNullPrototype: true,
  });
  const version = fc
    .dictionary(fc.constantFrom('scan', 'open', 'weigh', 'seal'), fc.tuple(argumentsOf, text), { minKeys: 1 })
    .map((tools) => Object.entries(tools).map(([name, parts]) => mcp(name, ...parts)));
  const fileName = fc.constantFrom('tools.json', 'tools.jsonl', 'tools.yaml');
  const byName = ({ tools }) => Object.fromEntries(tools.map((tool) => [tool.name, tool]));

  test('a catalog that nobody has edited becomes what a first import makes', async () => {
    const property = fc.property(version, version, fileName, (first, second, name) => {
      const [catalog, fresh] = [importedFrom(first, name), importedFrom(second, name)];
      catalog.import(second, { prune: true });
      expect([byName(catalog), catalog.lock]).toEqual([byName(fresh), fresh.lock]);
    });
    await fc.assert(property, runsTimes(0.5));
  });

  test("the author's text is never lost, and a second import writes nothing", async () => {
    const property = fc.property(version, version, fc.nat(), fc.boolean(), (first, second, choice, hasLock) => {
      const catalog = importedFrom(first);
      let count = 0;
      catalog.text = catalog.text.replace(/(?<="description": )".*"/g, (old) =>
        (choice >> count++) & 1 ? `"Mine ${count}."` : old,
      );
      const mine = () => catalog.text.match(/Mine \d+/g);
      const before = mine();
      if (!hasLock) catalog.lock = '';
      catalog.import(second, { prune: true });
      const { text: merged, lock } = catalog;
      catalog.import(second, { prune: true });
      expect([mine(), catalog.text, catalog.lock]).toEqual([before, merged, lock]);
    });
    await fc.assert(property, runsTimes(0.5));
  });
});
