// "toolwright tune". With --live it runs the real SDK against a loopback server.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { httpError, MADE_UP_KEY, NEVER, startMessagesApi, structured } from '../../support/messages-api.js';
import { project } from '../../support/project.js';
import { variablesFor } from '../../support/providers.js';
import { finds, toolsFrom } from '../../support/tuning.js';

const LIST = 'Search-terms: return, money.';
const shop = (...more) =>
  project({
    'tools.json': toolsFrom({ refund: 'Refund a payment.', ship: 'Ship a parcel.' }),
    'tools.searches.json': { catalog: 'tools.json', searches: [finds('return the money to Ann', 'refund'), ...more] },
  });

test('writes only with --write, after which the searches pass and there is nothing to do', async () => {
  const folder = shop();
  const before = folder.read('tools.json');
  const proposal = await folder.run('tune tools.json');
  expect(proposal).toMatchObject({ code: 0, out: expect.stringContaining(`refund\n  + ${LIST}\n`) });
  expect(proposal.out).toMatch(/too few searches to hold any out.*Nothing was written/s);
  expect(folder.read('tools.json')).toBe(before);

  expect((await folder.run('tune tools.json --write --format json')).json()).toMatchObject({
    changes: [{ name: 'refund', before: 'Refund a payment.', after: `Refund a payment. ${LIST}` }],
    saved: { before: 0, after: 1 },
    heldOut: null,
  });
  expect((await folder.run('test')).code).toBe(0);
  expect((await folder.run('tune tools.json --write')).out).toBe(
    'There is nothing to tune: every saved search passes.\n',
  );
});

test('says so when no line can help', async () => {
  const { code, out } = await shop({ query: 'return money', reject: ['refund'] }).run('tune tools.json');
  expect([code, out]).toEqual([
    0,
    'Tuning found no closing line that mends a search without breaking another.\n1 saved search still fails.\n',
  ]);
});

test('writes what it can, and exits with 2 for a missed tool that it cannot change', async () => {
  const folder = shop();
  folder.write('tools.json', [
    ...toolsFrom({ refund: 'Refund a payment.' }),
    { name: 'ship', description: 7, input_schema: {}, defer_loading: true },
  ]);
  folder.write('more.searches.json', { catalog: 'tools.json', searches: [finds('dispatch', 'ship')] });
  const { code, out } = await folder.run('tune tools.json --write');
  expect([code, out]).toEqual([2, expect.stringContaining('ship cannot be changed. "description" is not a string')]);
  expect(folder.read('tools.json')).toContain(LIST);
});

test('check --unsafe-fixes writes no line that breaks a saved search', async () => {
  const folder = project({
    'tools.json': toolsFrom({
      delete_user: 'Take an account away for good.',
      print_label: 'Make the sticker for a parcel.',
    }),
    'tools.searches.json': { catalog: 'tools.json', searches: [{ query: 'user', reject: ['delete_user'] }] },
  });
  await folder.run('check --unsafe-fixes');
  expect(folder.read('tools.json').match(/Search-terms[^.]+/g)).toEqual(['Search-terms: print, label']);
});

test('cannot write to standard input', async () => {
  expect(await shop().run('tune - --write')).toMatchObject({ code: 2, err: expect.stringContaining('needs one') });
});

describe('--live', () => {
  let api;
  beforeEach(async () => void (api = await startMessagesApi()));
  afterEach(() => api.close());
  const begin = (folder) =>
    folder.start(['tune', 'tools.json', '--live', '--write'], {
      env: { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: api.url },
    });
  const worded = (phrase, stopReason) => structured({ lines: [{ name: 'refund', phrase }] }, stopReason);

  test('writes a sentence that passes the checks, sends no search, and asks nothing the second time', async () => {
    const folder = shop();
    api.script.push(worded('money is to be returned'));
    expect(await folder.finish(begin(folder))).toMatchObject({
      code: 0,
      err: expect.stringContaining('1 of 1 line passed'),
    });
    expect(folder.read('tools.json')).toContain('"Refund a payment. Search-hint: money is to be returned."');
    await folder.finish(begin(folder));
    expect(api.requests.map(({ body }) => JSON.parse(body.messages[0].content))).toEqual([
      [{ name: 'refund', description: 'Refund a payment.', words: ['return', 'money'] }],
    ]);
  });

  test('goes through the provider that is named', async () => {
    api.script.push(worded('money is to be returned'));
    const { code } = await shop().run('tune tools.json --live --provider bedrock', {
      env: variablesFor('bedrock', api.url),
    });
    expect([code, api.requests[0].url]).toEqual([0, '/model/global.anthropic.claude-haiku-5-5/invoke']);
  });

  test.each([
    ['a sentence that misses the search', worded('a customer is unhappy'), 0, '0 of 1 line passed'],
    ['a malformed reply', structured('{"lines": 3}'), 2, 'not the JSON'],
    ['a refusal', worded('money is returned', 'refusal'), 2, 'declined'],
    ['a reply that is cut off', worded('money is returned', 'max_tokens'), 2, 'cut off'],
    ['a call that fails', httpError(401, 'authentication_error', 'no'), 2, '1 line stays a list'],
  ])('keeps the list of words after %s', async (_kind, reply, code, said) => {
    const folder = shop();
    api.script.push(reply);
    expect(await folder.finish(begin(folder))).toMatchObject({ code, err: expect.stringContaining(said) });
    expect(folder.read('tools.json')).toContain(LIST);
  });

  test('writes nothing after Ctrl+C', async () => {
    const folder = shop();
    api.script.push(NEVER);
    const child = begin(folder);
    const finished = folder.finish(child);
    await vi.waitUntil(() => api.requests.length > 0, { timeout: 30_000 });
    child.kill('SIGINT');
    expect(await finished).toMatchObject({ code: 2, err: expect.stringContaining('nothing was written') });
    expect(folder.read('tools.json')).not.toContain('Search-terms');
  });
});
