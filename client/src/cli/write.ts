import { existsSync, readFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decode } from '../../../server/src/analysis/disk.ts';
import type { FileEdit } from '../../../server/src/analysis/file-edit.ts';
import { applyEdits } from '../../../server/src/edit/text-edit.ts';
import { describeFileError, isFile } from './read.ts';

/** Writes atomically, in the encoding that the file has. */
export async function writeBack(path: string, text: string): Promise<void> {
  const [{ writeFile }, { default: iconv }] = await Promise.all([import('atomically'), import('iconv-lite')]);
  if (existsSync(path) && !isFile(path)) throw new Error(`${path} is not a regular file.`);
  const before = isFile(path) ? readFileSync(path) : Buffer.alloc(0);
  const marked = getBOMEncoding(before);
  const encode = (content: string): Buffer => iconv.encode(content, marked ?? 'utf-8', { addBOM: marked !== null });
  if (!encode(decode(before)).equals(before))
    throw new Error(
      `${path} is neither UTF-8 nor UTF-16, so writing it would damage its text. Save it as UTF-8 first.`,
    );
  await writeFile(path, encode(text)).catch((error: unknown) => {
    throw describeFileError(path, error);
  });
}

export function writeEdits({ document, path, edits }: FileEdit): Promise<void> {
  return edits.length === 0
    ? Promise.resolve()
    : writeBack(path, applyEdits(document?.source.buffer.text ?? '', edits));
}
