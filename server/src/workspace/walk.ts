// The one walk through a folder, for the editor and the command line.

import { isLockFile, TOO_LARGE } from '../shared/files.ts';
import { formatOf, isCode } from '../sources/formats.ts';
import { JSON_FORMAT } from '../sources/json/json-format.ts';
import { TextBuffer } from '../text/buffer.ts';
import { isBelow, isShipped } from './code-paths.ts';
import type { Document } from './document.ts';
import { DATA_FILES, SOURCE_FILES, type FileSystem } from './file-system.ts';
import type { Package } from './package.ts';
import { ANY_SIGN, NAMES_SEARCHES, shows, SIGN_OF_OUR_FILES, SIGN_OF_SEARCHES } from './signs.ts';
import { findToolsInText, whyUnparsed } from './unread.ts';
import type { Workspace } from './workspace.ts';

/** What a walk is after. */
export interface Quest {
  /** A file without this is not even parsed. */
  worthReading: RegExp;
  /** A file with this that does not parse is reported. */
  sure: RegExp;
  readsCode: boolean;
}

export const OUR_FILES: Quest = { worthReading: ANY_SIGN, sure: SIGN_OF_OUR_FILES, readsCode: true };
export const FILES_WITH_SEARCHES: Quest = { worthReading: NAMES_SEARCHES, sure: SIGN_OF_SEARCHES, readsCode: false };

export interface Met {
  document: Document;
  /** Why it cannot be used, although it may be one of ours. */
  problem?: string | undefined;
  /** It is none of ours, but quotes tools in strings. */
  isRecording?: boolean;
}

const LONGEST_SIGN = 2100;

/** Our files below a folder, without those that `.gitignore` or the settings leave out. */
export async function walkFolder(workspace: Workspace, folder: string, quest: Quest): Promise<Met[]> {
  return walkFiles(workspace, folder, await workspace.list(folder, quest.readsCode ? SOURCE_FILES : DATA_FILES), quest);
}

/** The same, among some of the folder's files. */
export async function walkFiles(
  workspace: Workspace,
  folder: string,
  listed: readonly string[],
  quest: Quest,
): Promise<Met[]> {
  const paths = listed.filter(
    (path) => !workspace.isExcluded(path) && (!isCode(formatOf(path)) || isShipped(folder, path)),
  );
  const signFor = (path: string): RegExp => (isCode(formatOf(path)) ? formatOf(path).mark : quest.worthReading);
  const found = new Map<string, Met>();
  const packages = new Set<Package>();
  for await (const document of workspace.loadEach(paths, signFor)) {
    if (quest.readsCode) await workspace.packages.openAround(document);
    const around = quest.readsCode ? workspace.packages.around(document) : undefined;
    if (around) packages.add(around);
    const met = await meet(workspace, document, quest);
    if (met && (met.document.role !== 'catalog' || (around?.lists(document.path) ?? true)))
      found.set(document.path, met);
    else if (!isCode(document.format)) workspace.passOver(document.path, quest.worthReading);
  }
  // A tool may be defined in a file that shows no sign of it, and be registered in another.
  for (const { source, document: whole } of packages)
    for (const file of source.files.filter(
      (path) => isBelow(folder, path) && !found.has(path) && !workspace.isExcluded(path),
    )) {
      const document = whole.fileOf({ file, start: 0, end: 0 });
      found.set(file, { document, problem: document.refusal });
    }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, met]) => met);
}

/** Nothing for a file that surely holds nothing that is looked for. */
export async function meet({ files }: Workspace, document: Document, { sure }: Quest): Promise<Met | undefined> {
  const { role, unreadable, refusal, buffer } = document;
  if (isCode(document.format) || isLockFile(document.path)) return undefined;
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
      return JSON_FORMAT.open(lines, path).lists[0]?.path.length === 0;
    }
    if (shows(text, sign)) return true;
    overlap = text.slice(-LONGEST_SIGN);
  }
  return false;
}
