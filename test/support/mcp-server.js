// An MCP server over stdio that misbehaves as its argument says: pages, hangs, quits, crashes or leaks.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [mode, pidFile] = process.argv.slice(2);
const tool = (name, description = `Look up the ${name} of a depot, and say what it holds.`) => ({
  name,
  description,
  inputSchema: { type: 'object' },
});

if (mode === 'crashes') throw new Error(`the token ${process.env.DEPOT_TOKEN} was refused`);
if (mode === 'hangs' || mode === 'quits') {
  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'inherit' });
  writeFileSync(pidFile, JSON.stringify([process.pid, child.pid]));
}
if (mode === 'quits') process.exit(1);
console.log('Listening.\n{"level": "info"}');

const PAGES = {
  pages: (cursor) =>
    cursor
      ? { tools: [{ ...tool('shelf'), inputSchema: { type: 'dict' } }] }
      : { tools: [tool('aisle', 'Look up an aisle.\u2028Say what it holds.')], nextCursor: 'more' },
  leaks: () => ({
    tools: [
      tool(
        'aisle',
        `Uses ${process.env.PLACE ?? process.env.DEPOT_TOKEN} and ${process.env.ANTHROPIC_API_KEY} to look up an aisle.`,
      ),
    ],
  }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const greeting = {
    protocolVersion: params?.protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'depot', version: '1' },
  };
  const result =
    method === 'initialize' ? greeting : method === 'tools/list' ? PAGES[mode]?.(params.cursor) : undefined;
  if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
}
