import { accessSync, constants } from 'node:fs';
import { join, sep } from 'node:path';

export const JSON_EXTENSIONS = 'json,jsonc,jsonl';

const WALK = {
  dot: true,
  // Links to folders could loop.
  followSymbolicLinks: false,
  suppressErrors: true,
  // Emacs marks an unsaved file with a dangling link, named `.#` and then the file's name.
  ignore: ['**/node_modules', '**/.git', '**/.#*'],
};

/**
 * The files below a folder that `.gitignore` does not name. A folder that cannot be listed stands in for the files in
 * it, so that reading it fails with the cause.
 */
export async function findFiles(folder: string, extensions = JSON_EXTENSIONS): Promise<string[]> {
  if (!canList(folder)) return [folder];
  const { globby } = await import('globby');
  const found = await globby([`**/*.{${extensions}}`, '**/'], {
    ...WALK,
    cwd: folder,
    gitignore: true,
    // Links to files count too.
    onlyFiles: false,
    markDirectories: true,
  });
  return found
    .map((path) => join(folder, path))
    .filter((path) => !path.endsWith(sep) || !canList(path))
    .map((path) => (path.endsWith(sep) ? path.slice(0, -1) : path))
    .sort();
}

/** The files that match a glob, even those that `.gitignore` names. */
export async function matchFiles(folder: string, glob: string): Promise<string[]> {
  const { globby } = await import('globby');
  const found = await globby(glob, { ...WALK, cwd: folder });
  return found.sort().map((path) => join(folder, path));
}

function canList(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
