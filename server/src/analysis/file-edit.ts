import { basename } from 'node:path';
import { toTextEdits, type CatalogEdit } from '../edit/catalog-edit.ts';
import { changeText, type Change } from '../edit/change.ts';
import { styleOf } from '../edit/style.ts';
import type { TextEdit } from '../edit/text-edit.ts';
import { NOT_UNICODE } from '../encoding.ts';
import type { JsonObject, Refusal } from '../protocol.ts';
import type { Document } from './document.ts';
import { describeSettingsProblem, findSettingsProblem } from './settings-problem.ts';
import { whyUnparsed } from './unread.ts';

export interface FileEdit {
  document: Document;
  edits: TextEdit[];
}

export function editOf(document: Document, edits: readonly CatalogEdit[]): FileEdit | Refusal {
  const made = toTextEdits(document.source, edits);
  return 'refused' in made ? notChanged(document, made.refused) : { document, edits: made };
}

/** Changes one of our own files, starting from `initial` if it is missing or empty. */
export function changeOrCreate(
  document: Document,
  initial: JsonObject,
  changes: readonly Change[],
): FileEdit | Refusal {
  if (!document.isBlank) {
    const problem = whyUnparsed(document);
    return problem ? notChanged(document, problem) : editOf(document, [{ file: changes }]);
  }
  const start = `${JSON.stringify(initial, undefined, 2)}\n`;
  const made = changeText(start, changes, styleOf(start));
  return 'refused' in made
    ? made
    : { document, edits: [{ start: 0, end: document.source.buffer.length, text: made.text }] };
}

/** The editor and the command line both ask this before they write anything. */
export function refusalToWrite(documents: readonly Document[]): Refusal | undefined {
  for (const document of documents) {
    const problem = findSettingsProblem(document);
    const cause =
      document.unreadable ?? (document.isDamaged ? NOT_UNICODE : problem && describeSettingsProblem(problem));
    if (cause) return notChanged(document, cause);
  }
  return undefined;
}

export function notChanged({ path }: Document, cause: string): Refusal {
  return { refused: `${basename(path)} was not changed. ${cause}` };
}
