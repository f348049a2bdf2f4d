import { createHash } from 'node:crypto';
import { basename, dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import type { Origin } from '../../shared/import.ts';
import type { FileSystem } from '../../workspace/file-system.ts';
import type { SourceId } from './lock.ts';

/** Enough to tell a catalog's sources apart, and too little to carry what it was made from. */
const DIGEST_LENGTH = 8;

/** What the lock of a catalog in `folder` calls a source, wherever the command runs. */
export function identify(files: FileSystem, folder: string, origin: Origin | undefined, serverName?: string): SourceId {
  if (!origin) return { kind: 'pipe', name: 'standard input' };
  const { kind } = origin;
  if (kind !== 'path') {
    const name = kind === 'server' && serverName ? serverName : origin.name;
    return { kind, name, digest: digestOf(`${origin.name} ${origin.address}`) };
  }
  const from = realPathOf(files, folder);
  const path = realPathOf(files, origin.path);
  const steps = relative(from, path);
  // A way that leads through the root spells out the absolute path.
  const isAbsoluteInEffect = isAbsolute(steps) || topFolderOf(from) !== topFolderOf(path);
  return isAbsoluteInEffect
    ? { kind, name: basename(path), digest: digestOf(path) }
    : { kind, name: steps.replaceAll(sep, '/') || '.' };
}

export function keyOf({ kind, name, digest }: SourceId): string {
  return `${kind} ${digest ?? name}`;
}

/** Also for a folder that the import has yet to create. */
function realPathOf(files: FileSystem, path: string): string {
  const parent = dirname(path);
  return parent === path || files.isFolder(path)
    ? files.realPathOf(path)
    : join(realPathOf(files, parent), basename(path));
}

function topFolderOf(path: string): string | undefined {
  return path.slice(parse(path).root.length).split(sep)[0];
}

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, DIGEST_LENGTH);
}
