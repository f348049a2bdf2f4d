import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';

export const JSON_EXTENSIONS = 'json,jsonc,jsonl';

/** Emacs marks an unsaved file with a dangling link, named `.#` and then the file's name. */
const NEVER_WALKED = ['**/node_modules', '**/.git', '**/.#*'];

/**
 * The files below a folder that `.gitignore` does not name. A folder that cannot be listed stands in for the files in
 * it, so that reading it fails with the cause.
 */
export async function findFiles(folder: string, extensions = JSON_EXTENSIONS): Promise<string[]> {
  if (!canList(folder)) return [folder];
  const { globby } = await import('globby');
  const found = await globby('**', {
    cwd: folder,
    dot: true,
    gitignore: true,
    objectMode: true,
    // Links to files count; links to folders could loop.
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: NEVER_WALKED,
  });
  const endings = extensions.split(',').map((extension) => `.${extension}`);
  return found
    .filter(({ path, dirent }) =>
      dirent.isDirectory() ? !canList(join(folder, path)) : endings.some((ending) => path.endsWith(ending)),
    )
    .map(({ path }) => path)
    .sort()
    .map((path) => join(folder, path));
}

/** The files that match a glob, even those that `.gitignore` names. */
export async function matchFiles(folder: string, glob: string): Promise<string[]> {
  const { globby } = await import('globby');
  const found = await globby(glob, {
    cwd: folder,
    dot: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: NEVER_WALKED,
  });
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
