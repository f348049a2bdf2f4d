import { expect, test } from 'vitest';
import { failureOf, forThisTest } from '../../support/mcp-client.js';
import { serve } from '../../support/mcp-http.js';

const answering = (status, body, headers) =>
  forThisTest(serve((_request, response) => response.writeHead(status, headers).end(body)));
const script = (code) => ({ command: process.execPath, args: ['-e', code], env: { DEPOT_TOKEN: 'made-up-secret' } });

test.each([
  [403, 'No seat.', 'It answered HTTP 403. Check that your token or account may use this server. It said: No seat.'],
  [404, '<html>Not here</html>', 'It answered HTTP 404. Check the URL, which often ends in /mcp or /sse.'],
  [400, 'No such\nregion.', 'It answered HTTP 400. It said: No such region.'],
  [429, '', 'It answered HTTP 429. Wait, and try again.'],
  [503, '', 'It answered HTTP 503. Try again later, or look at its log.'],
  [200, '<html>Welcome</html>', 'Its answer is not MCP. Check the URL, which often ends in /mcp or /sse.'],
])('HTTP %i says what to do', async (status, body, message) => {
  expect(await failureOf({ url: (await answering(status, body)).url })).toBe(message);
});

test('an SSE server gives its status too', async () => {
  expect(await failureOf({ type: 'sse', url: (await answering(403)).url })).toMatch(/^It answered HTTP 403\. Check/);
});

test('a web page is not taken for an SSE server', async () => {
  const { url } = await forThisTest(
    serve(({ method }, response) => response.writeHead(method === 'GET' ? 200 : 405).end('<p>')),
  );
  expect(await failureOf({ url })).toMatch(/^It answered HTTP 405\. Check the URL/);
});

test('a redirect to another origin is not followed', async () => {
  const { url } = await answering(307, '', { location: (await answering(500)).url });
  expect(await failureOf({ url })).toBe('It answered HTTP 307. Give the URL that it redirects to.');
});

test('a connection that breaks says so', async () => {
  const { url } = await forThisTest(serve((request) => request.socket.destroy()));
  expect(await failureOf({ url })).toMatch(/^It could not be reached \(.+\)\. Check the URL/);
});

test.each([undefined, 'sse'])('a server of the type %s that never answers is given up', async (type) => {
  const { url } = await forThisTest(serve(() => {}));
  expect(await failureOf({ type, url }, { timeoutSeconds: 0.2 })).toBe('It did not answer within 0.2 s.');
});

test.each([
  ['standard output', 'console.log("Usage: depot DIR")', 'Usage: depot DIR'],
  ['a line without an end', 'process.stdout.write("Bad " + process.env.DEPOT_TOKEN)', 'Bad [secret]'],
  ['both streams', 'console.log("Starting"); console.error("No database")', 'Starting | No database'],
  ['the last of many lines', 'for (const n of [1, 2, 3, 4, 5]) console.error("step", n)', 'step 3 | step 4 | step 5'],
  [
    'an error above its details',
    String.raw`console.error("Error: full\n    at f\na\nb\nc\n}\n\nNode.js v20")`,
    'Error: full | a | b | c',
  ],
])('a program that exits is quoted: %s', async (_case, code, printed) => {
  expect(await failureOf(script(`${code}; process.exitCode = 3`))).toBe(
    `It exited with code 3 before it had listed its tools. It printed: ${printed}`,
  );
});

test.skipIf(process.platform === 'win32')('a program that is killed names the signal', async () => {
  expect(await failureOf(script('process.kill(process.pid, "SIGKILL")'))).toMatch(/^It was ended by SIGKILL/);
});

test('an endless line is not read to its end', async () => {
  expect(await failureOf(script('process.stdout.write("x".repeat(60e6))'))).toMatch(
    /^It sent a message that is too large/,
  );
});

test('a missing command and a missing folder are told apart', async () => {
  expect(await failureOf({ command: 'no-such-command' })).toBe('Its command "no-such-command" was not found.');
  expect(await failureOf({ ...script(''), cwd: 'no-such-folder' })).toBe('Its folder no-such-folder was not found.');
});

test('a listing that is cancelled beforehand calls nothing', async () => {
  const calls = [];
  const { url } = await forThisTest(serve((request, response) => calls.push(request.url) && response.end()));
  expect([await failureOf({ url }, { signal: AbortSignal.abort() }), calls]).toEqual(['Cancelled.', []]);
});
