import { basename, dirname, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import {
  DISK,
  isWithin,
  listOnDisk,
  type FileSystem,
  type FolderEntry,
  type Folders,
  type Stored,
} from '../../../../server/src/analysis.ts';
import { decode } from '../../../../server/src/shared/encoding.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../../../server/src/shared/files.ts';
import type { Refusal } from '../../../../server/src/shared/refusal.ts';
import type { Base } from './base.ts';
import { Blobs } from './blobs.ts';
import { readTree, type Node } from './tree.ts';

/** As many as Linux follows. */
const MAX_LINKS = 40;
const PIECE_BYTES = 1 << 20;

/** The disk as it would be with a commit checked out. What lies outside the repository is read from the disk itself. */
export function filesAt({ root, commit }: Base): FileSystem {
  const tree = readTree(root, commit);
  const blobs = new Blobs();

  function realPathOf(path: string, links = { followed: 0 }): string {
    if (!isWithin(root, path)) return outsideRealPathOf(path, links);
    const known = tree.get(path);
    if (path === root || (known && known.kind !== 'link')) return path;
    const own = join(realPathOf(dirname(path), links), basename(path));
    if (!isWithin(root, own)) return outsideRealPathOf(own, links);
    const node = tree.get(own);
    const target = node?.kind === 'link' && ++links.followed <= MAX_LINKS ? blobs.bytesOf(node.blob) : undefined;
    return target ? realPathOf(resolve(dirname(own), target.toString()), links) : own;
  }

  /** A link outside the repository may lead back into it. */
  function outsideRealPathOf(path: string, links: { followed: number }): string {
    const real = DISK.realPathOf(path);
    return isWithin(root, real) ? realPathOf(real, links) : real;
  }

  function at<Result>(
    path: string,
    onDisk: (path: string) => Result,
    inCommit: (node: Node | undefined) => Result,
  ): Result {
    const real = realPathOf(path);
    return isWithin(root, real) ? inCommit(tree.get(real)) : onDisk(real);
  }

  function bytesOf(node: Node | undefined): Buffer | Refusal {
    if (node?.kind === 'unreadable') return { refused: node.reason };
    if (node?.kind !== 'file') return { refused: 'It leads to no file in that commit.' };
    if (node.blob.size > MAX_FILE_BYTES) return { refused: TOO_LARGE };
    return blobs.bytesOf(node.blob) ?? { refused: 'This clone lacks its content. Fetch that commit in full.' };
  }

  function read(node: Node | undefined): Stored {
    const bytes = bytesOf(node);
    return 'refused' in bytes ? bytes : decode(bytes);
  }

  function skim(node: Node | undefined): string | undefined {
    const bytes = bytesOf(node);
    return 'refused' in bytes ? undefined : bytes.toString();
  }

  function* piecesOf(node: Node | undefined): Generator<string> {
    const bytes = node?.kind === 'file' ? blobs.bytesOf(node.blob) : undefined;
    if (!bytes) return;
    for (let start = 0; start < bytes.length; start += PIECE_BYTES)
      yield bytes.toString('latin1', start, start + PIECE_BYTES);
  }

  function entriesOf(folder: string): FolderEntry[] | undefined {
    const real = realPathOf(folder);
    const node = tree.get(real);
    if (node?.kind !== 'folder') return node ? undefined : [];
    return node.names.map((name) => {
      const { kind } = tree.get(join(real, name))!;
      return {
        name,
        isDirectory: () => kind === 'folder' || kind === 'unreadable',
        isSymbolicLink: () => kind === 'link',
      };
    });
  }

  const isFolder = (path: string): boolean => at(path, DISK.isFolder, (node) => node?.kind === 'folder');
  const folders: Folders = { entriesOf, isFolder, textOf: (path) => at(path, DISK.skim, skim) ?? '' };
  return {
    // A link that leads nowhere is there, and fails when it is read.
    stampOf: (path) => at(path, DISK.stampOf, (node) => ((node ?? tree.get(path)) ? commit : undefined)),
    read: (path) => at(path, DISK.read, read),
    skim: (path) => at(path, DISK.skim, skim),
    stream: (path) => at(path, DISK.stream, (node) => Readable.from(piecesOf(node))),
    realPathOf: (path) => realPathOf(path),
    isFolder,
    async list(folder, listing) {
      if (!isWithin(root, realPathOf(folder))) return DISK.list(folder, listing);
      const paths = await listOnDisk(folder, listing, folders);
      for (const node of paths.map((path) => tree.get(path))) if (node?.kind === 'file') blobs.expect(node.blob);
      return paths;
    },
  };
}
