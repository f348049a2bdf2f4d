import { Draft } from '../../text/edits.ts';
import type { Document } from '../../workspace/document.ts';
import type { FileEdit } from '../writing/file-edit.ts';

/** Files under rounds of edits, each against the round before, which are known as one round against the originals. */
export class Drafts {
  readonly #byPath = new Map<string, { document: Document; draft: Draft }>();

  get fileEdits(): FileEdit[] {
    return Array.from(this.#byPath.values(), ({ document, draft }) => ({ document, edits: draft.edits }));
  }

  apply(round: readonly FileEdit[]): this {
    for (const { document, edits } of round) {
      if (!this.#byPath.has(document.path))
        this.#byPath.set(document.path, { document, draft: new Draft(document.buffer.text) });
      this.#byPath.get(document.path)!.draft.apply(edits);
    }
    return this;
  }
}
