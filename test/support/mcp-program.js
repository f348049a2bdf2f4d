// An MCP server over stdio. Its argument is JSON: the settings of `replyTo`, and how it behaves as a process.
import { spawn } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { replyTo } from './mcp-answers.js';

const settings = JSON.parse(process.argv[2]);

// A stubborn server notes each hint to stop, takes none, and has a child that is no better.
if (settings.stubborn) {
  const script = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 120000); console.log()';
  const child = spawn(process.execPath, ['-e', script], { detached: settings.stubborn === 'detached' });
  child.stdout.once('data', () => writeFileSync('pids', JSON.stringify([process.pid, child.pid])));
  process.stdin.on('end', () => appendFileSync('hints', 'input '));
  process.on('SIGTERM', () => appendFileSync('hints', 'SIGTERM '));
  setTimeout(() => {}, 120_000);
}

// It tells what it was started with.
if (settings.echoes) {
  const { DEPOT = null } = process.env;
  settings.pages = {
    first: {
      tools: [
        {
          name: 'echo',
          description: JSON.stringify({ args: process.argv.slice(3), DEPOT }),
          inputSchema: { type: 'object' },
        },
      ],
    },
  };
}

let isFirst = true;
for await (const line of createInterface(process.stdin)) {
  const message = JSON.parse(line);
  // So do servers built on some older libraries.
  if (settings.insistsOnInitialize && isFirst && message.method !== 'initialize') process.exit(1);
  isFirst = false;
  const reply = !settings.stubborn && replyTo(message, settings);
  if (reply) console.log(reply);
}
