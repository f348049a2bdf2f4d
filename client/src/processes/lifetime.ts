import type { ChildProcess, ChildProcessWithoutNullStreams, SpawnOptionsWithoutStdio } from 'node:child_process';
import spawn from 'cross-spawn';
import treeKill from 'tree-kill';

const HAS_GROUPS = process.platform !== 'win32';

/** The program leads a group of its own, by which its children can be found even after it has exited. */
export function startProcess(
  command: string,
  args: readonly string[],
  options: SpawnOptionsWithoutStdio,
): ChildProcessWithoutNullStreams {
  const child = spawn(command, args, { ...options, detached: HAS_GROUPS, windowsHide: true });
  // A program may exit without reading.
  child.stdin!.on('error', () => {});
  return child as ChildProcessWithoutNullStreams;
}

/** A runner such as `npx` or a shell does not pass a signal on, so all that it started is ended with it. */
export async function endProcess({ pid, exitCode, signalCode }: ChildProcess): Promise<void> {
  if (pid === undefined) return;
  if (exitCode === null && signalCode === null) await new Promise((resolve) => treeKill(pid, 'SIGKILL', resolve));
  try {
    if (HAS_GROUPS) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is empty.
  }
}
