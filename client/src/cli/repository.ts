import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { isWithin, realPathOf } from '../../../server/src/analysis.ts';

/** The top of the git repository that a folder is in. */
export function repositoryAround(folder: string): string | undefined {
  if (folder === dirname(folder)) return undefined;
  return existsSync(join(folder, '.git')) ? folder : repositoryAround(dirname(folder));
}

const shownPaths = new Map<string, string>();

/**
 * A file as a CI service knows it: from the top of the repository, with forward slashes. The one that the command runs
 * in comes first, since a submodule's files are known by their place in that. Outside any, the name stays as it is.
 */
export function fromRepositoryRoot(name: string): string {
  if (!shownPaths.has(name)) {
    const path = realPathOf(resolve(name));
    const current = repositoryAround(resolve());
    const root = current !== undefined && isWithin(current, path) ? current : repositoryAround(dirname(path));
    shownPaths.set(name, (root === undefined ? name : relative(root, path)).replaceAll(sep, '/'));
  }
  return shownPaths.get(name)!;
}
