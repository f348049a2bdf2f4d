import { existsSync, readdirSync, readFileSync, statSync, type Dirent } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import ignore, { type Ignore } from 'ignore';
import type { Listing } from './file-system.ts';

const FOLDERS_BETWEEN_PAUSES = 500;
/** Emacs marks an unsaved file with a dangling link, named `.#` and then the file's name. */
const NEVER_LISTED = /^(?:node_modules$|\.git$|\.#)/;

/** One `.gitignore`, and the folder that its patterns start from, with a separator at its end. */
interface IgnoreFile {
  base: string;
  rules: Ignore;
}

/** What a listing asks of the disk, or of a commit that stands in for it. */
export interface Folders {
  /** Nothing if the folder cannot be listed. */
  entriesOf: (folder: string) => readonly FolderEntry[] | undefined;
  isFolder: (path: string) => boolean;
  /** It may throw. */
  textOf: (path: string) => string;
}

export type FolderEntry = Pick<Dirent, 'name' | 'isDirectory' | 'isSymbolicLink'>;

const ON_DISK: Folders = { entriesOf, isFolder, textOf: (path) => readFileSync(path, 'utf8') };

/** It never enters an ignored folder, and looks at no file, which makes it several times as fast as the glob libraries. */
export async function listOnDisk(
  top: string,
  { endings, depth = Infinity, skipsIgnored }: Listing,
  folders = ON_DISK,
): Promise<string[]> {
  const found: string[] = [];
  const pending = [{ folder: top, level: 0, inherited: skipsIgnored ? ignoreFilesAbove(top, folders) : [] }];
  for (const [count, { folder, level, inherited }] of pending.entries()) {
    if (count % FOLDERS_BETWEEN_PAUSES === FOLDERS_BETWEEN_PAUSES - 1) await setImmediate();
    const entries = folders.entriesOf(folder);
    if (!entries && depth === Infinity) found.push(folder);
    const hasOwn = skipsIgnored && entries?.some(({ name }) => name === '.gitignore');
    const ignoreFiles = hasOwn ? [...ignoreFileIn(folder, folders), ...inherited] : inherited;
    const base = folder.endsWith(sep) ? folder : folder + sep;
    for (const entry of entries ?? []) {
      const path = base + entry.name;
      if (NEVER_LISTED.test(entry.name)) continue;
      if (entry.isDirectory()) {
        if (level < depth && !isIgnored(path + sep, ignoreFiles))
          pending.push({ folder: path, level: level + 1, inherited: ignoreFiles });
      } else if (endings.some((ending) => path.endsWith(ending)) && !isIgnored(path, ignoreFiles)) {
        // Links to folders could loop, but links to files count.
        if (!entry.isSymbolicLink() || !folders.isFolder(path)) found.push(path);
      }
    }
  }
  return found.sort();
}

/** A path that cannot be looked at fails when it is read, with the cause. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

/** The nearest file that says anything about a path decides. */
function isIgnored(path: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { base, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(path.slice(base.length).replaceAll(sep, '/'));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function ignoreFileIn(folder: string, { textOf }: Folders): IgnoreFile[] {
  try {
    const rules = ignore({ allowRelativePaths: true }).add(textOf(join(folder, '.gitignore')));
    return [{ base: join(folder, sep), rules }];
  } catch {
    return [];
  }
}

/** Up to the top of the repository, nearest first. Outside a repository there are none. */
function ignoreFilesAbove(top: string, folders: Folders): IgnoreFile[] {
  const above: IgnoreFile[] = [];
  for (let folder = top; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    if (folder === dirname(folder)) return [];
    above.push(...ignoreFileIn(dirname(folder), folders));
  }
  return above;
}
