import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MAX_FILE_BYTES } from '../protocol.ts';

export const TOO_LARGE = `It is over Toolwright's limit of ${MAX_FILE_BYTES / 1024 / 1024} MB a file.`;

/** UTF-8, or whatever a byte order mark says. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** Changes whenever the file does. Nothing if there is no file to read. */
export function stampOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? `${stats.mtimeMs} ${stats.size}` : undefined;
  } catch {
    return undefined;
  }
}

export function readText(path: string): string | undefined {
  try {
    return decode(readFileSync(path));
  } catch {
    return undefined;
  }
}
