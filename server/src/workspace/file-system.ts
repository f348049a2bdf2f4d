import type { Decoded } from '../shared/encoding.ts';
import type { Refusal } from '../shared/refusal.ts';
import { ALL_EXTENSIONS, EXTENSIONS } from '../sources/formats.ts';

/** A file as it was read, or why it could not be. A file that cannot be read must never pass for a missing one. */
export type Stored = Decoded | Refusal;

export interface Listing {
  /** How the paths of the wanted files end. */
  endings: readonly string[];
  /** How many levels of folders to enter. By default, all. */
  depth?: number;
  /** Whether to leave out what `.gitignore` names. */
  skipsIgnored: boolean;
}

export function endingsOf(extensions: readonly string[]): string[] {
  return extensions.map((extension) => `.${extension}`);
}

export const DATA_FILES: Listing = { endings: endingsOf(EXTENSIONS), skipsIgnored: true };
/** Data and code. */
export const SOURCE_FILES: Listing = { endings: endingsOf(ALL_EXTENSIONS), skipsIgnored: true };

/** All that the analysis asks of a disk. Paths are absolute. */
export interface FileSystem {
  /** Changes whenever the file does. Nothing if there is no such file. */
  stampOf: (path: string) => string | undefined;
  read: (path: string) => Stored;
  /** The bytes taken for UTF-8, which is quicker and enough to look for a sign. Nothing where `read` would refuse. */
  skim: (path: string) => string | undefined;
  /** For a file that is too large to read whole. A character stands for a byte. */
  stream: (path: string) => AsyncIterable<string>;
  /** One name for a file and all links to it. */
  realPathOf: (path: string) => string;
  isFolder: (path: string) => boolean;
  /** Sorted. A folder that cannot be listed stands in for the files in it, so that reading it fails with the cause. */
  list: (folder: string, listing: Listing) => Promise<string[]>;
}
