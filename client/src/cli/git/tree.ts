// The files and folders of a commit.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Blob } from './blobs.ts';
import { runGit } from './git.ts';

export type Node =
  | { kind: 'file' | 'link'; blob: Blob }
  | { kind: 'folder'; names: string[] }
  | { kind: 'unreadable'; reason: string };

/** By the absolute path that each would have if the commit were checked out. */
export type Tree = Map<string, Node>;

const LINK_MODE = '120000';
const LISTED = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s;

/** A submodule is entered if it is checked out, since its files are then read on the other side. */
export function readTree(repository: string, commit: string, tree: Tree = new Map()): Tree {
  const { output, complaint } = runGit(repository, ['ls-tree', '-r', '-t', '-l', '-z', '--full-tree', commit]);
  if (!output) return tree.set(repository, { kind: 'unreadable', reason: `Git cannot read its commit: ${complaint}` });
  tree.set(repository, { kind: 'folder', names: [] });
  // It marks the top of a package.
  tree.set(join(repository, '.git'), { kind: 'folder', names: [] });

  for (const line of output.toString().split('\0').slice(0, -1)) {
    const [mode, type, id, size, name] = LISTED.exec(line)!.slice(1) as [string, string, string, string, string];
    const path = join(repository, name);
    const parent = tree.get(dirname(path));
    if (parent?.kind === 'folder') parent.names.push(basename(path));
    if (type === 'commit' && existsSync(join(path, '.git'))) readTree(path, id, tree);
    else if (type !== 'blob') tree.set(path, { kind: 'folder', names: [] });
    else tree.set(path, { kind: mode === LINK_MODE ? 'link' : 'file', blob: { repository, id, size: Number(size) } });
  }
  return tree;
}
