// The one walk through a folder, for the editor and the command line.
import { setImmediate } from 'node:timers/promises';
import { isOwnFile, TOO_LARGE } from '../shared/files.ts';
import { EXTENSIONS, formatOf } from '../sources/formats.ts';
import { TextBuffer } from '../text/buffer.ts';
import type { Document } from './document.ts';
import type { FileSystem, Listing } from './file-system.ts';
import { ANY_SIGN, NAMES_SEARCHES, shows, SIGN_OF_OUR_FILES, SIGN_OF_SEARCHES } from './signs.ts';
import { findToolsInText, whyUnparsed } from './unread.ts';
import type { Workspace } from './workspace.ts';

/** What a walk is after. */
export interface Quest {
  /** A file without this is not even parsed. */
  worthReading: RegExp;
  /** A file with this that does not parse is reported. */
  sure: RegExp;
}

export const OUR_FILES: Quest = { worthReading: ANY_SIGN, sure: SIGN_OF_OUR_FILES };
export const FILES_WITH_SEARCHES: Quest = { worthReading: NAMES_SEARCHES, sure: SIGN_OF_SEARCHES };

export const DATA_FILES: Listing = { glob: `**/*.{${EXTENSIONS.join(',')}}`, skipsIgnored: true };

export interface Met {
  document: Document;
  /** Why it cannot be used, although it may be one of ours. */
  problem?: string | undefined;
  /** It is none of ours, but quotes tools in strings. */
  isRecording?: boolean;
}

const FILES_BETWEEN_PAUSES = 200;
const LONGEST_SIGN = 2100;

/** Our files below a folder, without those that `.gitignore` or the settings leave out. */
export async function walkFolder(workspace: Workspace, folder: string, quest: Quest): Promise<Met[]> {
  const paths = await workspace.list(folder, DATA_FILES);
  const found: Met[] = [];
  for await (const document of loadEach(
    workspace,
    paths.filter((path) => !workspace.isExcluded(path)),
    quest.worthReading,
  )) {
    const met = await meet(workspace, document, quest);
    if (met) found.push(met);
    else workspace.passOver(document.path, quest.worthReading);
  }
  return found;
}

/** The files that may show a sign. It pauses now and then, so that a language server stays responsive. */
export async function* loadEach(
  workspace: Workspace,
  paths: readonly string[],
  sign: RegExp,
): AsyncGenerator<Document> {
  for (const [index, path] of paths.entries()) {
    if (index % FILES_BETWEEN_PAUSES === FILES_BETWEEN_PAUSES - 1) await setImmediate();
    const document = workspace.load(path, isOwnFile(path) ? undefined : sign);
    if (document) yield document;
  }
}

/** Nothing for a file that surely holds nothing that is looked for. */
export async function meet({ files }: Workspace, document: Document, { sure }: Quest): Promise<Met | undefined> {
  const { role, unreadable, refusal, buffer } = document;
  if (role !== 'other') return { document, problem: refusal };
  if (unreadable === TOO_LARGE && !(await streamShows(files, document, sure))) return undefined;
  const problem = refusal ?? (shows(buffer.text, sure) ? whyUnparsed(document) : undefined);
  if (problem) return { document, problem };
  return findToolsInText(document) && { document, isRecording: true };
}

async function streamShows(files: FileSystem, { path, isJsonLines }: Document, sign: RegExp): Promise<boolean> {
  let overlap = '';
  for await (const piece of files.stream(path)) {
    const text = overlap + piece;
    // Lines that are no tools are a log, which is for "toolwright logs" to read at any size.
    if (isJsonLines) {
      const lines = new TextBuffer(text.slice(Math.max(0, text.indexOf('{'))));
      return formatOf(path).open(lines, path).lists[0]?.path.length === 0;
    }
    if (shows(text, sign)) return true;
    overlap = text.slice(-LONGEST_SIGN);
  }
  return false;
}
