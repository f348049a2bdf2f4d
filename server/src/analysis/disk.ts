import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { decode, type Decoded } from '../encoding.ts';
import { MAX_FILE_BYTES, type Refusal } from '../protocol.ts';

export const TOO_LARGE = `It is over Toolwright's limit of ${MAX_FILE_BYTES / 1024 / 1024} MB a file.`;

/** A file as it was read, or why it could not be. A file that cannot be read must never pass for a missing one. */
export type Stored = Decoded | Refusal;

/** Changes whenever the file does. Nothing if there is no such file. */
export function stampOf(path: string): string | undefined {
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

/** One name for a file and all links to it. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export function describeSystemError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
