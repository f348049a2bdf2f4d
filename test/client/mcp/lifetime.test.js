import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isRunning, program } from '../../support/mcp-processes.js';
import { project } from '../../support/project.js';

const PATIENTLY = { timeout: 20_000 };

describe.skipIf(process.platform === 'win32')('a server that takes no hint', () => {
  test.each([
    ['the command is cancelled', 'SIGINT', true],
    ['its child has left its group', 'SIGINT', 'detached'],
    ['the command is killed outright', 'SIGKILL', true],
  ])('has its input closed, gets SIGTERM, and is killed with its child when %s', async (_case, signal, stubborn) => {
    const { start, path, read } = project({ 'mcp.json': { servers: { depot: program({ stubborn }) } } });
    const command = start(['import', '--mcp-config', 'mcp.json']);
    await expect.poll(() => existsSync(path('pids')) && read('pids'), PATIENTLY).toBeTruthy();
    command.kill(signal);
    await expect.poll(() => JSON.parse(read('pids')).filter(isRunning), PATIENTLY).toEqual([]);
    expect(read('hints')).toMatch(/^input SIGTERM /);
  });
});
