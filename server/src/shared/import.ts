import type { Json } from './json.ts';

/** Where tools come from, by which a later import knows them again. */
export type Origin =
  /** A file, or the folder that was named for it. The path is absolute. */
  | { kind: 'path'; path: string }
  /** `address` is its command or URL, without credentials. A `configured` one has its name from a config. */
  | { kind: 'server' | 'configured'; name: string; address: string };

export interface ImportSource {
  label: string;
  /** Absent for a pipe. */
  origin?: Origin | undefined;
  /** By default the one that it was last imported with, or else a configured server's name. */
  prefix?: string | undefined;
  /** Of its file, which tells the format. What a server lists is JSON. */
  path?: string | undefined;
  /** A catalog in any shape that is read. */
  text: string;
  /** On what the text leaves out. */
  notes?: ImportNote[];
  /** The names of the tools that the text leaves out, with `null` for any whose names are not known. */
  unread?: (string | null)[];
}

export interface ImportFailure {
  label: string;
  origin?: Origin | undefined;
  cause: string;
}

export interface ImportRequest {
  sources: ImportSource[];
  failures?: ImportFailure[] | undefined;
  /** Whether to remove the tools that their source no longer offers. */
  prune?: boolean | undefined;
}

export interface ImportNote {
  kind:
    | 'new'
    | 'changed'
    | 'renamed'
    | 'kept'
    | 'conflict'
    | 'gone'
    | 'removed'
    | 'omitted'
    | 'fixed'
    | 'clash'
    | 'warning'
    | 'error'
    | 'dropped'
    | 'skipped'
    | 'failed';
  /** A tool's name, or the label of the source that the note is about. */
  subject: string;
  detail: string;
  /** The two values in full, where they differ. */
  inCatalog?: Json | undefined;
  inSource?: Json | undefined;
}

export interface ImportReport {
  summary: string;
  notes: ImportNote[];
  /** Whether the catalog, as it was, had fallen behind the sources. */
  hasDrift: boolean;
  /** How many of the tools that are gone a prune would remove. */
  prunable: number;
  /** How many of the catalog's tools may lie in a part of their source that could not be read. */
  uncompared: number;
  /** The sources that the catalog has tools from, and that were not read. */
  otherSources: string[];
}

/** A namespace from the name of a server or a file: `slack` for `mcp/slack-tools.json`. */
export function suggestPrefix(label: string): string {
  const words = label
    .split(/[\\/]/)
    .at(-1)!
    .replace(/\.\w+$/, '')
    .split('.')
    .map((part) =>
      part
        .toLowerCase()
        .split(/[^a-z\d]+/)
        .filter((word) => !/^(mcp|tools?|server|functions|)$/.test(word)),
    );
  return words.findLast(({ length }) => length > 0)?.join('_') ?? 'imported';
}

export type CodeToImport = Pick<ImportSource, 'text' | 'notes' | 'unread'>;

export const EMPTY_FOLDER = 'It holds no tools in code, and no JSON or YAML file.';
