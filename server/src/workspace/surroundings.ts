import type { Document, Project } from './document.ts';
import type { FileSystem, Listing } from './file-system.ts';
import type { ProgramOutputs } from './program-outputs.ts';

/** What a package needs of the workspace. */
export interface Surroundings extends Project {
  readonly files: FileSystem;
  readonly outputs: ProgramOutputs;
  readonly openDocuments: readonly Document[];
  load: (path: string, sign?: RegExp) => Document | undefined;
  loadEach: (paths: readonly string[], signFor: (path: string) => RegExp) => AsyncIterable<Document>;
  list: (folder: string, listing: Listing) => Promise<string[]>;
  isExcluded: (path: string) => boolean;
  /** The folder of the package that a code file belongs to. */
  packageFolderOf: (path: string) => string;
}
