import {
  applyEdits,
  refusalToWrite,
  type Document,
  type FileEdit,
  type Workspace,
} from '../../../server/src/analysis.ts';
import { encode, type Decoded } from '../../../server/src/shared/encoding.ts';
import { STANDARD_INPUT_PATH } from './read.ts';
import { replaceFiles } from './replace-files.ts';

/** Writes each file in the encoding that it has, and makes the new text the workspace's. */
export function writeEdits(workspace: Workspace, fileEdits: readonly FileEdit[]): void {
  const changed = fileEdits
    .map(({ document, edits }) => ({
      document,
      read: document.decoded,
      text: applyEdits(document.buffer.text, edits),
    }))
    .filter(({ read, text }) => text !== (read?.text ?? ''));
  const refusal = refusalToWrite(
    workspace,
    changed.map(({ document }) => document),
  );
  if (refusal) throw new Error(refusal.refused);

  replaceFiles(
    changed
      .filter(({ document }) => document.path !== STANDARD_INPUT_PATH)
      .map(({ document: { path }, read, text }) => ({
        path,
        before: read && encode(read.text, read.mark),
        after: encode(text, read?.mark ?? null),
      })),
  );
  for (const { document, read, text } of changed)
    remember(workspace, document, { text, mark: read?.mark ?? null, isExact: true });
}

function remember(workspace: Workspace, document: Document, written: Decoded): void {
  // Keeping a document that already has the text saves reading and checking it again.
  const current = document.buffer.text === written.text ? document : document.withText(written.text);
  current.stored = written;
  workspace.open(current);
}
