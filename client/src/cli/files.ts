import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { FileEdit } from '../../../server/src/analysis/actions.ts';
import { decode, readText, stampOf, TOO_LARGE } from '../../../server/src/analysis/disk.ts';
import { Document } from '../../../server/src/analysis/document.ts';
import { whyNoCatalog } from '../../../server/src/analysis/overview.ts';
import { Workspace } from '../../../server/src/analysis/workspace.ts';
import type { Target } from '../../../server/src/catalog/catalog.ts';
import { applyEdits } from '../../../server/src/edit/text-edit.ts';
import { CATALOG_MARK, MAX_FILE_BYTES, SEARCHES_SUFFIX, SETTINGS_FILE } from '../../../server/src/protocol.ts';
import { fail, note } from './terminal.ts';

export const STANDARD_INPUT = '-';

export interface Input {
  /** As the user would write it. */
  name: string;
  document: Document;
}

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

async function openFile(workspace: Workspace, name: string): Promise<Input> {
  const path = resolve(name);
  const document = workspace.opened(path) ?? workspace.open(path, await readInput(name));
  if (document.refusal) throw new Error(`${name}: ${document.refusal}`);
  return { name: name === STANDARD_INPUT ? '<stdin>' : name, document };
}

function notACatalog({ name, document }: Input): Error {
  return new Error(`${name}: ${whyNoCatalog(document)}`);
}

/** For a file of saved searches, the catalog that it names. */
export async function openCatalog(name: string, target?: Target): Promise<Document> {
  const workspace = new Workspace(target);
  const input = await openFile(workspace, name);
  const catalog = workspace.catalogOf(input.document);
  if (!catalog) throw notACatalog(input);
  return catalog;
}

/** Our files among the named ones and below the named folders. A path that fails is reported, and the others go on. */
export async function* findInputs(workspace: Workspace, paths: readonly string[]): AsyncGenerator<Input> {
  const seen = new Set<string>();
  for (const path of paths.length > 0 ? paths : ['.']) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
    for (const name of isFolder ? await findJsonFiles(path) : [path]) {
      const absolute = resolve(name);
      if (seen.has(absolute) || (isFolder && !mayBeOurs(absolute)) || workspace.isExcluded(absolute)) continue;
      seen.add(absolute);
      try {
        const input = await openFile(workspace, name);
        if (input.document.role !== 'other') yield input;
        else if (isFolder) workspace.close(absolute);
        else throw notACatalog(input);
      } catch (error) {
        fail((error as Error).message);
      }
    }
  }
}

export async function findJsonFiles(folder: string, extensions = 'json,jsonc,jsonl'): Promise<string[]> {
  const { globby } = await import('globby');
  const found = await globby(`**/*.{${extensions}}`, {
    cwd: folder,
    dot: true,
    gitignore: true,
    // Links to files count; links to folders could loop.
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/node_modules', '**/.git'],
  });
  return found
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

function mayBeOurs(path: string): boolean {
  if (path.endsWith(SETTINGS_FILE) || path.endsWith(SEARCHES_SUFFIX)) return true;
  if (stampOf(path) !== undefined) return CATALOG_MARK.test(readText(path) ?? '');
  note(`Skipped ${path}. ${TOO_LARGE}`);
  return false;
}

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
