import { toTextEdits } from '../edit/catalog-edit.ts';
import { changeText, type Change } from '../edit/change.ts';
import { styleOf } from '../edit/style.ts';
import type { TextEdit } from '../edit/text-edit.ts';
import type { JsonObject } from '../protocol.ts';
import type { Document } from './document.ts';

export interface FileEdit {
  /** Absent for a file that does not exist yet. */
  document: Document | undefined;
  path: string;
  edits: TextEdit[];
}

export function editOf(document: Document, edits: TextEdit[]): FileEdit {
  return { document, path: document.path, edits };
}

/** Changes one of our own files, starting from `initial` if it is missing or empty. A half-typed one is left alone. */
export function changeOrCreate(
  document: Document | undefined,
  path: string,
  initial: JsonObject,
  changes: readonly Change[],
): FileEdit {
  const text = document?.source.buffer.text ?? '';
  if (document && text.trim() !== '')
    return editOf(
      document,
      document.source.frame.value === undefined ? [] : toTextEdits(document.source, [{ file: changes }]),
    );
  const start = `${JSON.stringify(initial, undefined, 2)}\n`;
  return {
    document,
    path: document?.path ?? path,
    edits: [{ start: 0, end: text.length, text: changeText(start, changes, styleOf(start)).text }],
  };
}
