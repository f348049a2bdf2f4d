import { accessSync, constants, createReadStream, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from '../shared/encoding.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from '../shared/files.ts';
import { describeSystemError } from '../shared/system-error.ts';
import type { FileSystem, Listing, Stored } from './file-system.ts';

export const DISK: FileSystem = {
  stampOf,
  read: readStored,
  stream: (path) => createReadStream(path, { encoding: 'latin1', highWaterMark: 1 << 20 }),
  realPathOf,
  isFolder,
  list,
};

function stampOf(path: string): string | undefined {
  try {
    const own = lstatSync(path, { throwIfNoEntry: false });
    const stats = own?.isSymbolicLink() ? statSync(path) : own;
    return stats && `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}`;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOTDIR' ? undefined : code;
  }
}

export function readStored(path: string): Stored {
  try {
    const stats = statSync(path);
    // A pipe or a device might never end. A folder fails below, with the system's own reason.
    if (!stats.isFile() && !stats.isDirectory()) return { refused: 'It is not a regular file.' };
    return stats.size > MAX_FILE_BYTES ? { refused: TOO_LARGE } : decode(readFileSync(path));
  } catch (error) {
    return { refused: `It cannot be read: ${describeSystemError(error)}.` };
  }
}

export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** A path that cannot be looked at fails when it is read, with the cause. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

async function list(folder: string, { glob, skipsIgnored }: Listing): Promise<string[]> {
  if (!canList(folder)) return [folder];
  const { globby } = await import('globby');
  const found = await globby(glob.startsWith('**/') ? [glob, '**/'] : glob, {
    cwd: folder,
    dot: true,
    gitignore: skipsIgnored,
    // Links to folders could loop, but links to files count.
    followSymbolicLinks: false,
    onlyFiles: false,
    objectMode: true,
    suppressErrors: true,
    // Emacs marks an unsaved file with a dangling link, named `.#` and then the file's name.
    ignore: ['**/node_modules', '**/.git', '**/.#*'],
  });
  return found
    .map(({ path, dirent }) => ({ path: join(folder, path), dirent }))
    .filter(({ path, dirent }) => (dirent.isDirectory() ? !canList(path) : !dirent.isSymbolicLink() || !isFolder(path)))
    .map(({ path }) => path)
    .sort();
}

function canList(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
