import type { ChildProcess, ChildProcessWithoutNullStreams, SpawnOptionsWithoutStdio } from 'node:child_process';
import { once } from 'node:events';
import { spawn } from 'cross-spawn';
import treeKill from 'tree-kill';
import { descendantsOf } from './descendants.ts';
import { endGroupIfOrphaned } from './watchdog.ts';

const HAS_GROUPS = process.platform !== 'win32';
/** How long a program gets to take each hint. VS Code gives an extension five seconds to stop. */
const GRACE_MS = 1000;

const running = new Set<ChildProcess>();

/** The program leads a group of its own, by which its children can be found even after it has exited. */
export function startProcess(
  command: string,
  args: readonly string[],
  options: SpawnOptionsWithoutStdio,
): ChildProcessWithoutNullStreams {
  const child = spawn(command, args, { ...options, detached: HAS_GROUPS, windowsHide: true });
  // A program may exit without reading.
  child.stdin.on('error', () => {});
  running.add(child);
  child.once('close', () => running.delete(child));
  if (HAS_GROUPS && child.pid !== undefined) child.once('close', endGroupIfOrphaned(child.pid));
  return child;
}

/**
 * Closes the program's input, then sends SIGTERM, then kills, as MCP asks. A runner such as `npx` or a shell does not
 * pass a signal on, so all that it started is ended with it.
 */
export async function endProcess(child: ChildProcess): Promise<void> {
  const { pid } = child;
  if (pid === undefined) return;
  // Those that left the group can be traced only while their parents live.
  const targets = [-pid, ...(HAS_GROUPS && !hasExited(child) ? await descendantsOf(pid) : [])];
  child.stdin?.end();
  if (!hasExited(child)) await waitBriefly(child, 'exit');
  if (!HAS_GROUPS) {
    if (!hasExited(child)) await new Promise((resolve) => treeKill(pid, 'SIGKILL', resolve));
    return;
  }
  signalAll(targets, 'SIGTERM');
  // A runner exits at once, but its pipes close only when the program behind it has cleaned up.
  if (running.has(child)) await waitBriefly(child, 'close');
  signalAll(targets, 'SIGKILL');
}

export async function endAllProcesses(): Promise<void> {
  await Promise.all(Array.from(running, endProcess));
}

function hasExited({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

async function waitBriefly(child: ChildProcess, event: 'exit' | 'close'): Promise<void> {
  await once(child, event, { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {});
}

/** A negative id is that of a group. */
function signalAll(ids: readonly number[], signal: NodeJS.Signals): void {
  for (const id of ids) {
    try {
      process.kill(id, signal);
    } catch {
      // It has ended already.
    }
  }
}
