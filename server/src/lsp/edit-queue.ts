import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'vscode-languageserver/node';
import { refusalToWrite, type Document, type FileEdit } from '../analysis.ts';
import type { Applied } from '../shared/protocol.ts';
import type { Refusal } from '../shared/refusal.ts';
import type { Documents } from './documents.ts';

const ECHO_WAIT_MS = 500;
const ECHO_CHECK_MS = 5;

/**
 * Has the editor make edits, one at a time. Each is worked out only once the one before has come back as a change to
 * the text, or two quick clicks would both find the key missing and both write it.
 */
export class EditQueue {
  readonly #connection: Connection;
  readonly #documents: Documents;
  readonly #onEdited: () => void;
  #idle: Promise<unknown> = Promise.resolve();
  #echo: Promise<void> | undefined;

  constructor(connection: Connection, documents: Documents, onEdited: () => void) {
    this.#connection = connection;
    this.#documents = documents;
    this.#onEdited = onEdited;
  }

  inTurn<Params, Result>(work: (params: Params) => Result): (params: Params) => Promise<Awaited<Result>> {
    return async (params): Promise<Awaited<Result>> => {
      const done = this.#idle.then(() => work(params));
      this.#idle = Promise.allSettled([done]).then(() => this.#echo);
      return await done;
    };
  }

  async apply<Result extends object>(
    label: string,
    made: FileEdit[] | Refusal,
    result: Result,
  ): Promise<Applied<Result>> {
    if ('refused' in made) return made;
    const fileEdits = made.filter(({ edits }) => edits.length > 0);
    const last = fileEdits.at(-1)?.document;
    if (!last) return result;
    const { workspace } = this.#documents;
    const refusal = refusalToWrite(
      workspace,
      fileEdits.map(({ document }) => document),
    );
    if (refusal) return refusal;
    if (!this.#documents.capabilities.workspace?.applyEdit)
      return { refused: 'This editor does not let a language server make edits.' };
    const edit = this.#documents.toWorkspaceEdit(fileEdits);
    if ('refused' in edit) return edit;
    const { revision } = last;
    const { applied } = await this.#connection.workspace.applyEdit({
      label,
      edit,
    });
    this.#onEdited();
    if (!applied) return { refused: 'The file changed meanwhile or is read-only, so nothing was written.' };
    this.#echo = this.#awaitEcho(last, revision);
    return result;
  }

  /** A file that was closed opens first, as it was, and then changes. */
  async #awaitEcho(edited: Document, revision: number): Promise<void> {
    for (let waited = 0; waited < ECHO_WAIT_MS; waited += ECHO_CHECK_MS) {
      const open = this.#documents.workspace.opened(edited.path);
      if (open === edited ? open.revision !== revision : open && open.buffer.text !== edited.buffer.text) return;
      await sleep(ECHO_CHECK_MS);
    }
  }
}
