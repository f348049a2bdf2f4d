import { onTestFinished } from 'vitest';
import { listMcpTools } from '../../client/src/mcp/client.ts';
import { readMcpConfig } from '../../client/src/mcp/config.ts';
import { cleanEnvironment } from './environment.js';

// The client runs in the test's own process, whose environment a server would inherit.
const kept = cleanEnvironment();
for (const name of Object.keys(process.env))
  if (!(name in kept) && !name.startsWith('VITEST')) delete process.env[name];

/** The listing of a server, given as a config would give it. */
export function list(entry, options) {
  const [server] = readMcpConfig(JSON.stringify({ servers: { depot: entry } }), 'mcp.json');
  return listMcpTools(server, { signal: new AbortController().signal, timeoutSeconds: 30, ...options });
}

export const namesIn = (listing) => JSON.parse(listing).tools.map(({ name }) => name);

export const failureOf = (entry, options) =>
  list(entry, options).then(
    (listing) => Promise.reject(new Error(`It gave ${listing}`)),
    ({ message }) => message,
  );

export async function forThisTest(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}
