import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readStored, type Stored } from '../../../server/src/analysis.ts';
import { decode, exactText } from '../../../server/src/shared/encoding.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../../server/src/shared/files.ts';
import { describeSystemError } from '../../../server/src/shared/system-error.ts';

export const STANDARD_INPUT = '-';
/** Standard input counts as a file in the current folder, so that the settings there apply to it. */
export const STANDARD_INPUT_PATH = resolve('<stdin>');

export function describeFileError(name: string, error: unknown): Error {
  return new Error(`${name}: ${describeSystemError(error)}`);
}

/** What a user names may also be standard input, or a pipe as from `<(command)`. */
export async function readInput(name: string): Promise<Stored> {
  if (name === STANDARD_INPUT) return readStream(process.stdin);
  return isPipe(name) ? readStream(createReadStream(name)) : readStored(name);
}

/** A path that cannot be looked at fails when it is read, with the cause. */
export function isPipe(path: string): boolean {
  try {
    const stats = statSync(path);
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    return false;
  }
}

/** For text that is copied somewhere else, and so must be whole. */
export async function readText(name: string): Promise<string> {
  const stored = await readInput(name);
  if ('refused' in stored) throw new Error(`${name}: ${stored.refused}`);
  return exactText(stored, name);
}

async function readStream(stream: AsyncIterable<Buffer>): Promise<Stored> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > MAX_FILE_BYTES) return { refused: TOO_LARGE };
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}
