import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { describeSystemError } from '../../../../server/src/shared/system-error.ts';
import { environmentForChild } from '../../processes/environment.ts';

export interface GitResult {
  /** Absent if git failed. */
  output: Buffer | undefined;
  /** What it said about that. */
  complaint: string;
}

/** A hook sets these, and git would then take any folder for the top of that repository. */
const NAMES_A_REPOSITORY = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE)$/;

/** Only for commands that read objects and refs, which leave the work tree and the index alone. */
export function runGit(folder: string, args: readonly string[], input = ''): GitResult {
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, ...args], {
    // Windows looks for a program in the current folder first, where a project could have put one.
    cwd: dirname(process.execPath),
    env: Object.fromEntries(Object.entries(environmentForChild()).filter(([name]) => !NAMES_A_REPOSITORY.test(name))),
    input,
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (error && status === null)
    throw new Error(
      `--base needs git, which could not be started: ${describeSystemError(error)}. Install it, or compare two paths.`,
    );
  const complaint = stderr.toString().trim().replace(/\s+/g, ' ');
  return { output: status === 0 ? stdout : undefined, complaint };
}

/** For an answer of one line. */
export function askGit(folder: string, ...args: string[]): string | undefined {
  return runGit(folder, args).output?.toString().replace(/\n$/, '');
}
