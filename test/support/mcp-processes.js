import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** A config's entry for `mcp-program.js`. */
export const program = (settings = {}, ...args) => ({
  command: process.execPath,
  args: [resolve('test/support/mcp-program.js'), JSON.stringify(settings), ...args],
});

/** A process that has ended but that nobody has collected yet counts as gone. */
export function isRunning(pid) {
  try {
    return process.kill(pid, 0) && !(existsSync('/proc') && readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z'));
  } catch {
    return false;
  }
}
