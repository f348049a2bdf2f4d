import type { Decoded } from '../shared/encoding.ts';
import type { Refusal } from '../shared/refusal.ts';

/** A file as it was read, or why it could not be. A file that cannot be read must never pass for a missing one. */
export type Stored = Decoded | Refusal;

export interface Listing {
  glob: string;
  /** Whether to leave out what `.gitignore` names. */
  skipsIgnored: boolean;
}

/** All that the analysis asks of a disk. Paths are absolute. */
export interface FileSystem {
  /** Changes whenever the file does. Nothing if there is no such file. */
  stampOf: (path: string) => string | undefined;
  read: (path: string) => Stored;
  /** For a file that is too large to read whole. A character stands for a byte. */
  stream: (path: string) => AsyncIterable<string>;
  /** One name for a file and all links to it. */
  realPathOf: (path: string) => string;
  isFolder: (path: string) => boolean;
  /** Sorted. A folder that cannot be listed stands in for the files in it, so that reading it fails with the cause. */
  list: (folder: string, listing: Listing) => Promise<string[]>;
}
