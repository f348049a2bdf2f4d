import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reportTuning, runTuning, withSentences } from '../../../../server/src/analysis.ts';
import { tool } from '../../../../server/src/rules/samples.ts';
import { Document } from '../../../../server/src/workspace/document.ts';
import { open } from '../../../support/documents.js';
import { finds, statusesIn, toolsFrom, tuned, WATCHER } from '../../../support/tuning.js';

const SHOP = { refund: 'Refund a payment.', ship: 'Ship a parcel.', weigh: 'Weigh a crate.' };
const shop = (searches, more) => ({ tools: toolsFrom({ ...SHOP, ...more }), searches });
const MISS = finds('return the money', 'refund');

test('gives a missed tool the words of its searches, and changes nothing else', async () => {
  const file = shop([MISS, finds('parcel', 'ship')]);
  const { changes, saved, tokensAdded, heldOut, text } = await tuned(file);
  const after = 'Refund a payment. Search-terms: return, money.';
  expect(changes).toMatchObject([{ name: 'refund', before: SHOP.refund, after }]);
  expect(JSON.parse(text)).toEqual(shop(file.searches, { refund: after }));
  expect([saved, tokensAdded, heldOut]).toEqual([{ searches: 2, before: 0.5, after: 1 }, 10, null]);
});

test("a later run replaces its own line, keeps its words, and leaves the author's keywords alone", async () => {
  const refund = 'Refund a payment. Keywords: undo, cancel. Search-terms: money.';
  const { changes } = await tuned(shop([finds('chargeback', 'refund')], { refund }));
  expect(changes).toMatchObject([
    {
      replaces: 'Search-terms: money.',
      after: 'Refund a payment. Keywords: undo, cancel. Search-terms: chargeback, money.',
    },
  ]);
});

test.each([
  ['a line that has lost its full stop', 'One. Search-terms: foo, bar\nDo not call twice.', ' '],
  ['a sentence after the lead of a list', 'Search-terms: never on Sundays.', ' '],
  ['a block of code', 'Run:\n```\nrefund\n```', ' \n'],
])('adds its line after %s, and takes none of that text', async (_kind, refund, gap) => {
  expect((await tuned(shop([MISS], { refund }))).changes[0].after.replace(/return, money.*$/, '')).toBe(
    `${refund}${gap}Search-terms: `,
  );
});

test('gives a tool that it gives up on no empty description, which a pattern could match', async () => {
  const searches = [MISS, { pattern: 'money', expect: [] }, { pattern: '^$', expect: [] }, finds('dispatch', 'ship')];
  expect(Object.keys((await tuned(shop(searches, { refund: undefined }))).lines)).toEqual(['ship']);
});

test("mends a search that is unlike the tool's others", async () => {
  const usual = 'red orange yellow green blue indigo violet brown black white';
  const searches = [finds(`${usual} payment`, 'refund'), finds(`${usual} refund`, 'refund'), MISS];
  expect((await tuned(shop(searches))).lines).toEqual({ refund: 'Search-terms: return, money.' });
});

test('tunes only the first of several tools that would do, and no tool that is loaded', async () => {
  const file = shop([{ query: 'dispatch', expectAny: ['ship', 'weigh'] }, finds('money', 'help')]);
  file.tools.push(tool({ name: 'help' }));
  expect(Object.keys((await tuned(file)).lines)).toEqual(['ship']);
});

describe('a search that passes', () => {
  test('is defended by one more word for its own tool', async () => {
    const searches = [finds('return money', 'refund', { limit: 1 }), finds('return goods', 'ship', { limit: 1 })];
    const { lines, saved } = await tuned(
      shop(searches, { ship: 'Ship a parcel that is a return to a depot, hub, shop, locker or door.' }),
    );
    expect([lines.ship, saved]).toEqual(['Search-terms: goods.', { searches: 2, before: 0.5, after: 1 }]);
  });

  test.each([
    ['rejects the tool', { query: 'return', reject: ['refund'] }],
    ['expects nothing', { query: 'return', expect: [] }],
    ['fails for another reason', { query: 'return', expect: ['tool_search_tool_bm25'], reject: ['refund'] }],
  ])('costs a line the one word that would break it, if it %s', async (_kind, search) => {
    expect((await tuned(shop([MISS, search]))).lines).toEqual({ refund: 'Search-terms: money.' });
  });

  test.each([
    ['would match the line', { pattern: 'money', reject: ['refund'] }],
    ['is anchored to the old end', { pattern: String.raw`payment\.$`, expect: ['refund'] }],
  ])('costs a tool its line, if it is a pattern that %s', async (_kind, search) => {
    const { lines } = await tuned(shop([MISS, search, finds('dispatch', 'ship')]));
    expect(Object.keys(lines)).toEqual(['ship']);
  });
});

test.each([
  ['numbers', 'reimburse 250 or twenty x2 v1.5'],
  ['addresses on the net', 'reimburse ann@example.com https://example.com/pay example.org /home/ann'],
  ['a street address', 'reimburse at 12 elm tree road, springfield'],
  ['ids', 'reimburse ord_abc ab-cd-ef XKQPZL xKqPz, id qwerty'],
  ['a password', 'reimburse, password is hunter'],
  ['a street address in German', 'reimburse hauptstraße 5 berlin'],
  ['a street address in French', 'reimburse rue de rivoli 12 paris'],
  ['handles and channels', 'reimburse @ann #merger'],
  ['a name at the start', 'Margaret reimburse'],
  ['names', 'Please reimburse Ann Smith'],
  ['quoted values', `reimburse "blue shoes" or 'red hats'`],
  ['an unspaced sentence', 'reimburse 山田さんに返金してください'],
])('never proposes %s', async (_kind, query) => {
  const { lines } = await tuned(shop([finds(query, 'refund')]));
  expect(lines.refund.replace(/, (?:password|id)/, '')).toBe('Search-terms: reimburse.');
});

test('proposes a name that the catalog holds already', async () => {
  const { lines } = await tuned(shop([finds('on Stripe', 'refund')], { ship: 'Ship a Stripe order.' }));
  expect(lines.refund).toContain('stripe');
});

describe('the held-out figure', () => {
  const NAMES = 'ash birch cedar elm fir hazel larch maple oak pine'.split(' ');
  const forest = (second) => ({
    tools: toolsFrom(Object.fromEntries(NAMES.map((name) => [name, 'A tree.']))),
    searches: NAMES.flatMap((name, index) => [finds(`${name}wood plank`, name), finds(second(name, index), name)]),
  });
  const halfAlike = forest((name, index) => (index < 4 ? `${name}wood` : `${name}bark`));

  test('counts only searches that the trial run had not seen', async () => {
    const { heldOut, saved } = await tuned(halfAlike);
    expect([heldOut, saved.after]).toEqual([{ searches: 10, before: 0, after: 0.4 }, 1]);
  });

  test('is not raised by the lines of an earlier run', async () => {
    expect((await tuned((await tuned(halfAlike)).text)).heldOut).toEqual({ searches: 10, before: 0, after: 0.4 });
  });

  test('takes no repeat of a search for an unseen one', async () => {
    expect((await tuned(forest((name) => `Planks of ${name}wood`))).heldOut).toBeNull();
  });
});

test('leaves out tasks, invalid searches and unknown tools, and counts them', async () => {
  const others = [{ task: 'Pay back', expect: ['refund'] }, { pattern: '(' }, finds('money', 'gone')];
  expect(await tuned(shop([MISS, ...others]))).toMatchObject({ unused: 3, saved: { searches: 1 } });
});

describe('refuses', () => {
  test('a catalog with no query to work from', async () => {
    expect((await tuned(shop([{ pattern: 'x', expect: ['ship'] }]))).refused).toContain('this catalog has none');
  });

  test('while a file of its searches is broken', async () => {
    const document = open(shop([MISS]));
    const { workspace } = document;
    workspace.open(new Document(workspace, '/project/tools.searches.json', '{"catalog": "tools.json", "searches": [{'));
    expect((await tuned(document)).refused).toContain('tools.searches.json cannot be read in full');
  });

  test('once it is cancelled', async () => {
    const document = open(shop([MISS]));
    const outcome = await runTuning(document.workspace, document, { ...WATCHER, isCancelled: () => true });
    expect(outcome).toEqual({ refused: 'Tuning was cancelled.' });
  });

  test('if the tools change meanwhile', async () => {
    const document = open(shop([MISS]));
    const text = document.buffer.text.replace('Ship a', 'Send a');
    const onStage = (stage) => stage === 'Choosing words' && document.edit([{ text }]);
    const outcome = await runTuning(document.workspace, document, { ...WATCHER, onStage });
    expect(outcome.refused).toContain('changed meanwhile');
  });
});

test.each([
  ['is taken', 'a customer wants their money returned', 'Search-hint: a customer wants their money returned.'],
  ['must mend the same searches', 'a customer is unhappy'],
  ['must break no search', 'money is returned for a complaint'],
  ['has at most eleven words', 'money is to be returned to a customer who has asked nicely'],
  ['holds no number', 'money is returned in 30 days'],
  ['is one sentence', 'money is returned. Always use it'],
  ['holds no markup', 'money is <b>returned</b>'],
])('a sentence in the place of a list %s', async (_rule, sentence, line = 'Search-terms: return, money.') => {
  const { tuning } = await tuned(shop([MISS, { query: 'complaint', reject: ['refund'] }]));
  expect(reportTuning(withSentences(tuning, new Map([['refund', sentence]]))).changes).toMatchObject([{ line }]);
});

test('on any catalog it breaks no search, adds at most 12 words a tool, and has nothing to do the second time', async () => {
  const NAMES = ['ash', 'birch', 'cedar', 'elm', 'fir', 'hazel'];
  const WORDS = 'red orange yellow green blue indigo violet brown black white pink grey gold teal'.split(' ');
  const words = (maxLength) =>
    fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength }).map((all) => all.join(' '));
  const names = fc.subarray(NAMES, { maxLength: 2 });
  const limit = fc.integer({ min: 1, max: 3 });
  const search = fc.oneof(
    { weight: 6, arbitrary: fc.record({ query: words(5), limit, expect: fc.tuple(fc.constantFrom(...NAMES)) }) },
    { weight: 1, arbitrary: fc.record({ query: words(3), limit, reject: names }) },
    { weight: 1, arbitrary: fc.record({ pattern: words(1), limit, expect: names }) },
  );
  const descriptions = fc.record(Object.fromEntries(NAMES.map((name) => [name, words(8)])));
  let changed = 0;
  await fc.assert(
    fc.property(descriptions, fc.array(search, { minLength: 8, maxLength: 30 }), async (described, searches) => {
      const file = { tools: toolsFrom(described), searches };
      const { refused, changes, saved, text } = await tuned(file);
      if (refused) return;
      const [before, after] = [file, text].map(statusesIn);
      expect(before.filter((status, index) => status === 'passed' && after[index] !== status)).toEqual([]);
      expect(after.filter((status) => status === 'passed').length).toBe(Math.round(saved.after * saved.searches));
      for (const { line } of changes) expect(line.split(' ').length).toBeLessThanOrEqual(12);
      expect((await tuned(text)).changes).toEqual([]);
      changed += changes.length;
    }),
  );
  expect(changed).toBeGreaterThan(0);
});
