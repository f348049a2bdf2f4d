import { chmodSync, readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { tool } from '../../support/mcp-answers.js';
import { failureOf, forThisTest, list, namesIn } from '../../support/mcp-client.js';
import { startAuthority, startMcpServer } from '../../support/mcp-http.js';
import { project } from '../../support/project.js';

/** The browser is a `fetch` that follows the redirect. */
async function hosted({ server, ...settings } = {}) {
  const authority = await forThisTest(startAuthority(settings));
  const { url } = await forThisTest(startMcpServer({ authority, ...server }));
  return { url, authority, openBrowser: vi.fn((page) => fetch(page)) };
}

test.each([{ transport: 'json' }, { transport: 'sse' }, { version: '2026-07-28' }])(
  'one sign-in serves every listing of %j',
  async (server) => {
    const { url, openBrowser } = await hosted({ server });
    const atOnce = await Promise.all([list({ url }, { openBrowser }), list({ url }, { openBrowser })]);
    expect([...atOnce, await list({ url })].flatMap(namesIn)).toEqual(['aisle', 'aisle', 'aisle']);
    expect(openBrowser).toHaveBeenCalledTimes(1);
  },
);

test("a server gets no other server's token", async () => {
  const { url, authority, openBrowser } = await hosted();
  await list({ url }, { openBrowser });
  const other = await forThisTest(startMcpServer({ authority }));
  expect(await failureOf({ url: other.url })).toMatch(/^It needs a sign-in/);
});

test.each([
  ['is refreshed', true, 1],
  ['that cannot be refreshed leads to the browser', false, 2],
])('an expired token %s', async (_case, refreshes, pages) => {
  const { url, authority, openBrowser } = await hosted({ refreshes });
  await list({ url }, { openBrowser });
  authority.accepted.clear();
  expect(namesIn(await list({ url }, { openBrowser }))).toEqual(['aisle']);
  expect(openBrowser).toHaveBeenCalledTimes(pages);
});

test("the server's headers do not go to the authorisation server", async () => {
  const { url, authority, openBrowser } = await hosted();
  await list({ url, headers: { 'X-Key': 'made-up-secret' } }, { openBrowser });
  expect(authority.headers).not.toContain('x-key');
});

test('a refused header of the user opens no browser', async () => {
  const { url, openBrowser } = await hosted();
  expect(await failureOf({ url, headers: { authorization: 'Bearer made-up' } }, { openBrowser })).toMatch(
    /^It refused the "Authorization" header \(HTTP 401\)\. Check/,
  );
  expect(openBrowser).not.toHaveBeenCalled();
});

test('a refused token is reported and forgotten', async () => {
  const { url, authority, openBrowser } = await hosted();
  authority.accepted.has = () => false;
  expect(await failureOf({ url }, { openBrowser })).toMatch(/^It refused the token from signing in \(HTTP 401\)/);
  expect(await failureOf({ url })).toMatch(/^It needs a sign-in/);
});

test('a tool that holds the token refuses the listing', async () => {
  const tools = [{ ...tool('aisle'), description: 'Uses made-up-token-1.' }];
  const { url, openBrowser } = await hosted({ server: { pages: { first: { tools } } } });
  expect(await failureOf({ url }, { openBrowser })).toMatch(
    /^Its tool "aisle" holds the value of the token from signing in/,
  );
});

test.each([
  ['not at an http or https address', { metadata: { authorization_endpoint: 'file:///made/up' } }, 0],
  ['does not support dynamic client registration', { metadata: { registration_endpoint: undefined } }, 0],
  ['Access was not granted (access_denied)', { answer: { error: 'access_denied' } }, 1],
  ['Issuer mismatch', { answer: { code: 'made-up-code', iss: 'another' } }, 1],
])('a sign-in fails with: %s', async (cause, settings, pages) => {
  const { url, openBrowser } = await hosted(settings);
  const message = await failureOf({ url }, { openBrowser });
  expect(message).toContain(cause);
  expect(message).toContain('give it a token in an "Authorization" header');
  expect(openBrowser).toHaveBeenCalledTimes(pages);
});

test('a call without the right state is turned away, and the sign-in goes on', async () => {
  const { url } = await hosted();
  let status;
  const openBrowser = async (page) => {
    ({ status } = await fetch(`${page.searchParams.get('redirect_uri')}?error=access_denied&state=stale`));
    await fetch(page);
  };
  expect([namesIn(await list({ url }, { openBrowser })), status]).toEqual([['aisle'], 400]);
});

test('a sign-in that is cancelled can be made again', async () => {
  const { url, openBrowser } = await hosted();
  const user = new AbortController();
  expect(await failureOf({ url }, { signal: user.signal, openBrowser: () => user.abort() })).toBe('Cancelled.');
  expect(namesIn(await list({ url }, { openBrowser }))).toEqual(['aisle']);
});

describe.skipIf(process.platform === 'win32')('on the command line', () => {
  const AS_TERMINAL = ['--import', 'data:text/javascript,process.stderr.isTTY = true'];

  async function importing({ nodeFlags, env }) {
    const { url } = await hosted();
    const place = project({ browser: `#!${process.execPath}\nfetch(process.argv[2]);` });
    chmodSync(place.path('browser'), 0o755);
    const child = place.start(['import', '--mcp', url, '-o', 'tools.json'], {
      nodeFlags,
      env: { BROWSER: place.path('browser'), ...env },
    });
    return { ...place, child, finished: place.finish(child) };
  }

  test('a terminal signs in through the browser, and the token is neither shown nor stored', async () => {
    const { finished, read, root } = await importing({ nodeFlags: AS_TERMINAL });
    const { code, out, err } = await finished;
    expect([code, JSON.parse(read('tools.json'))[0].name]).toEqual([0, 'aisle']);
    expect(err).toMatch(/sign in through your browser\. If none opens, go to http:\/\/127\.0\.0\.1:\d+\/authorize/);
    expect([out, err, ...readdirSync(root).map(read)].join()).not.toContain('made-up-token');
  });

  test.each([
    ['without a terminal', {}],
    ['in CI', { nodeFlags: AS_TERMINAL, env: { CI: 'true' } }],
  ])('%s it says what to do instead', async (_case, options) => {
    expect(await (await importing(options)).finished).toMatchObject({
      code: 2,
      err: expect.stringContaining('It needs a sign-in (HTTP 401). Run this in a terminal'),
    });
  });

  test('where no browser starts, it waits for the printed address until it is cancelled', async () => {
    const { child, finished } = await importing({ nodeFlags: AS_TERMINAL, env: { BROWSER: 'no-such-browser' } });
    child.stderr.on('data', (text) => String(text).includes('go to http') && child.kill('SIGINT'));
    expect(await finished).toMatchObject({ code: 2, err: expect.stringContaining('Cancelled; nothing was written.') });
  });
});
