import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The ids of all that a process has started, and that those have. Where `ps` is missing, none is found. */
export async function descendantsOf(pid: number): Promise<number[]> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']).catch(() => ({ stdout: '' }));
  const rows = Array.from(stdout.matchAll(/(\d+) +(\d+)/g), ([, id, parent]) => ({
    id: Number(id),
    parent: Number(parent),
  }));
  const family = new Set([pid]);
  for (const member of family) for (const { id, parent } of rows) if (parent === member) family.add(id);
  return [...family].slice(1);
}
