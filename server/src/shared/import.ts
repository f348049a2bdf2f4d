export interface ImportSource {
  label: string;
  prefix?: string | undefined;
  /** Of its file, which tells the format. What a server lists is JSON. */
  path?: string | undefined;
  /** A catalog in any shape that is read. */
  text: string;
  /** On what the text leaves out. */
  notes?: ImportNote[];
}

export interface ImportNote {
  kind: 'new' | 'changed' | 'kept' | 'gone' | 'fixed' | 'clash' | 'error' | 'dropped' | 'skipped' | 'failed';
  /** A tool's name, or a source's label for `dropped`, `skipped` and `failed`. */
  subject: string;
  detail: string;
}

export interface ImportReport {
  summary: string;
  notes: ImportNote[];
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

export type CodeToImport = Pick<ImportSource, 'text' | 'notes'>;

export const EMPTY_FOLDER = 'It holds no tools in code, and no JSON or YAML file.';
