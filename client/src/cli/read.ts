import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { decode, TOO_LARGE } from '../../../server/src/analysis/disk.ts';
import { MAX_FILE_BYTES } from '../../../server/src/protocol.ts';

export const STANDARD_INPUT = '-';

export function describeFileError(name: string, error: unknown): Error {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new Error(`${name}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
}

export async function readInput(name: string): Promise<string> {
  try {
    const bytes =
      name === STANDARD_INPUT
        ? await readStandardInput()
        : statSync(name).size > MAX_FILE_BYTES
          ? undefined
          : readFileSync(name);
    if (!bytes) throw new Error(TOO_LARGE);
    return decode(bytes);
  } catch (error) {
    throw describeFileError(name, error);
  }
}

async function readStandardInput(): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_FILE_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}
