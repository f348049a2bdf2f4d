// From the name that a user gives to the commit that is compared with.
import { realPathOf } from '../../../../server/src/analysis.ts';
import { quote } from '../../../../server/src/shared/prose.ts';
import { askGit, runGit } from './git.ts';

export interface Base {
  /** The top of the work tree. */
  root: string;
  commit: string;
  /** The named branch has moved on since that commit. */
  isBehind: boolean;
}

const FETCH_HISTORY =
  'This clone is shallow: run "git fetch --unshallow", or in GitHub Actions give actions/checkout "fetch-depth: 0".';

/** As in a pull request, it is the last commit that both have, so that later work on `ref` does not seem undone. */
export function findBase(folder: string, ref: string): Base {
  const { output, complaint } = runGit(folder, ['rev-parse', '--show-toplevel']);
  if (!output) throw new Error(`--base needs a git repository. Without one, compare two paths. Git said: ${complaint}`);
  const root = realPathOf(output.toString().replace(/\n$/, ''));

  const named = commitNamed(root, ref);
  if (!named) throw new Error(`Git knows no commit ${quote(ref)}. ${adviseOnUnknown(root, ref)}`);
  // During a merge, the files already hold the work of both parents.
  const heads = ['HEAD', 'MERGE_HEAD'].flatMap((head) => commitNamed(root, head) ?? []);
  const commit = askGit(root, 'merge-base', named, ...heads);
  if (commit) return { root, commit, isBehind: commit !== named };
  const advice = isShallow(root) ? FETCH_HISTORY : 'Check it out into another folder, and compare the two paths.';
  throw new Error(`${quote(ref)} has no commit in common with this branch. ${advice}`);
}

function commitNamed(root: string, ref: string): string | undefined {
  const answer = askGit(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  // For "^main" it answers with an exclusion.
  return answer && /^[\da-f]+$/.test(answer) ? answer : undefined;
}

function adviseOnUnknown(root: string, ref: string): string {
  if (commitNamed(root, `origin/${ref}`)) return `Did you mean ${quote(`origin/${ref}`)}?`;
  const advice = 'Check the name, or fetch that branch.';
  return isShallow(root) ? `${advice} ${FETCH_HISTORY}` : advice;
}

function isShallow(root: string): boolean {
  return askGit(root, 'rev-parse', '--is-shallow-repository') === 'true';
}
