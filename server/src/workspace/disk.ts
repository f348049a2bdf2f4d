import { createReadStream, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { decode } from '../shared/encoding.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from '../shared/files.ts';
import { describeSystemError } from '../shared/system-error.ts';
import { isFolder, listOnDisk } from './disk-listing.ts';
import type { FileSystem, Stored } from './file-system.ts';

export const DISK: FileSystem = {
  stampOf,
  read: readStored,
  skim,
  stream: (path) => createReadStream(path, { encoding: 'latin1', highWaterMark: 1 << 20 }),
  realPathOf,
  isFolder,
  list: listOnDisk,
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

function skim(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}

export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
