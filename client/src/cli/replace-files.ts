// The one place where the command line writes a file. The libraries for atomic writes are no help here: they take a
// short write on a full disk for success, and replace a file that has changed meanwhile.
import * as fs from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { realPathOf } from '../../../server/src/analysis.ts';
import { describeSystemError } from '../../../server/src/shared/system-error.ts';

export interface Replacement {
  path: string;
  /** What was read; absent for a file that did not exist. */
  before: Buffer | undefined;
  after: Buffer;
}

/** A draft lives for milliseconds, so an older one was left by a process that was killed. */
const ABANDONED_AFTER_MS = 30_000;
const ANY_WRITE_PERMISSION = 0o222;

/**
 * Replaces all of the files or none, and only if each is still as it was read. The new bytes go into a draft beside the
 * file, which then takes its place. Only one process can create that draft, so it is also the lock.
 */
export function replaceFiles(replacements: readonly Replacement[]): void {
  const drafts = new Set<string>();
  const forEach = (step: (replacement: Replacement, target: string, draft: string) => void): void => {
    for (const replacement of replacements) {
      try {
        const target = realPathOf(replacement.path);
        step(replacement, target, join(dirname(target), `.${basename(target)}.toolwright`));
      } catch (error) {
        const name = relative('', replacement.path);
        throw new Error(`${name} was not changed: ${describeSystemError(error)}.`, { cause: error });
      }
    }
  };

  try {
    forEach(({ after }, target, draft) => {
      fs.mkdirSync(dirname(target), { recursive: true });
      demandWritable(dirname(target), 'its folder');
      demandWritable(target, 'it');
      const descriptor = createDraft(draft);
      drafts.add(draft);
      fill(descriptor, after, fs.statSync(target, { throwIfNoEntry: false }));
    });
    forEach(({ before }, target) => {
      if (!holds(target, before)) throw new Error('something else wrote it meanwhile. Run the command again');
    });
    forEach((_replacement, target, draft) => {
      fs.renameSync(draft, target);
      drafts.delete(draft);
    });
  } finally {
    for (const draft of drafts) fs.rmSync(draft, { force: true });
  }
}

/** A rename would get past the permissions of the file, and root past all of them. */
function demandWritable(path: string, subject: string): void {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  if ((stats.mode & ANY_WRITE_PERMISSION) === 0) throw new Error(`${subject} is read-only`);
  fs.accessSync(path, fs.constants.W_OK);
}

function createDraft(path: string): number {
  const earlier = fs.lstatSync(path, { throwIfNoEntry: false });
  if (earlier && Date.now() - earlier.mtimeMs > ABANDONED_AFTER_MS) fs.rmSync(path, { force: true });
  try {
    return fs.openSync(path, 'wx');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new Error('another command is writing it. Run this one again in a moment', { cause: error });
  }
}

function fill(descriptor: number, bytes: Buffer, original: fs.Stats | undefined): void {
  try {
    if (original) copyPermissions(descriptor, original);
    fs.writeFileSync(descriptor, bytes);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Some file systems refuse these calls, so they are made only where something differs. */
function copyPermissions(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  const draft = fs.fstatSync(descriptor);
  // Only root may give a file away.
  if (draft.uid === 0 && (uid !== 0 || gid !== draft.gid)) fs.fchownSync(descriptor, uid, gid);
  if (mode !== draft.mode) fs.fchmodSync(descriptor, mode);
}

function holds(path: string, bytes: Buffer | undefined): boolean {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats || !bytes) return !stats && !bytes;
  return stats.isFile() && stats.size === bytes.length && fs.readFileSync(path).equals(bytes);
}
