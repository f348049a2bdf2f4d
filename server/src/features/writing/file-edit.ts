import { basename } from 'node:path';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import type { Change } from '../../model/change.ts';
import { NOT_UNICODE } from '../../shared/encoding.ts';
import type { JsonObject } from '../../shared/json.ts';
import type { Refusal } from '../../shared/refusal.ts';
import { isCode } from '../../sources/formats.ts';
import { applyEdits, distinctEdits, OVERLAP, type TextEdit } from '../../text/edits.ts';
import type { Document } from '../../workspace/document.ts';
import { whyUnparsed } from '../../workspace/unread.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { describeSettingsProblem, findSettingsProblem } from './settings-problem.ts';

export interface FileEdit {
  document: Document;
  edits: TextEdit[];
}

/** For changes to tools, which in a package may lie in any of its files. */
export function editsFor(document: Document, edits: readonly CatalogEdit[]): FileEdit[] | Refusal {
  const { source } = edits.every((edit) => 'file' in edit) ? document : document.home;
  const made = source.edit(edits);
  if ('refused' in made) return notChanged(document, made.refused);
  const fileEdits: FileEdit[] = [];
  for (const [file, inFile] of Map.groupBy(made, (edit) => document.fileOf(edit))) {
    const all = inFile.map(({ start, end, text }) => ({ start, end, text }));
    // Several programs, or a program and a glob, may each edit one definition.
    const distinct = isCode(file.format) ? distinctEdits(all) : all;
    if (!distinct) return notChanged(file, OVERLAP);
    fileEdits.push({ document: file, edits: distinct });
  }
  return fileEdits;
}

/** A file or a package with edits made, for trying them out. */
export function versionAfter(document: Document, fileEdits: readonly FileEdit[]): Document {
  const files = fileEdits.map((each) => each.document.withText(applyEdits(each.document.buffer.text, each.edits)));
  return document.gathering?.with(files) ?? files[0] ?? document;
}

/** For one data file by itself. */
export function editOf(document: Document, edits: readonly CatalogEdit[]): FileEdit | Refusal {
  const made = document.source.edit(edits);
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
  const start = document.withText(`${JSON.stringify(initial, undefined, 2)}\n`);
  const made = editOf(start, [{ file: changes }]);
  if ('refused' in made) return made;
  return {
    document,
    edits: [{ start: 0, end: document.buffer.length, text: applyEdits(start.buffer.text, made.edits) }],
  };
}

/** The editor and the command line both ask this before they write anything. */
export function refusalToWrite(workspace: Workspace, documents: readonly Document[]): Refusal | undefined {
  for (const document of documents) {
    const problem = findSettingsProblem(workspace, document);
    const cause =
      document.unreadable ?? (document.isDamaged ? NOT_UNICODE : problem && describeSettingsProblem(problem));
    if (cause) return notChanged(document, cause);
  }
  return undefined;
}

export function ifWritable(workspace: Workspace, fileEdits: FileEdit[]): FileEdit[] | Refusal {
  const documents = fileEdits.map(({ document }) => document);
  return refusalToWrite(workspace, documents) ?? fileEdits;
}

export function notChanged({ path }: Document, cause: string): Refusal {
  return { refused: `${basename(path)} was not changed. ${cause}` };
}
