import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { programKey, type Program } from '../../../server/src/shared/programs.ts';
import { wasDone } from './notify.ts';

const STORAGE_KEY = 'agreedPrograms';

/** The commands that the user has let this workspace run. They are kept by the editor, where no file can add one. */
export class ProgramConsent {
  readonly #storage: vscode.Memento;

  constructor(storage: vscode.Memento) {
    this.#storage = storage;
  }

  coversSaving(program: Program): boolean {
    const runsOnSave = vscode.workspace.getConfiguration('toolwright').get('runOnSave') === true;
    return runsOnSave && vscode.workspace.isTrusted && this.#agreed.includes(programKey(program));
  }

  /** Asks about those that are new. */
  async ask(programs: readonly Program[]): Promise<boolean> {
    if (!vscode.workspace.isTrusted) return wasDone({ refused: 'Starting a program needs a trusted workspace.' });
    const fresh = programs.filter((program) => !this.#agreed.includes(programKey(program)));
    if (fresh.length === 0) return true;
    // All of each command is shown, since a part that is hidden would still run.
    const lines = fresh.map(({ folder, command }) => `${command}\nin ${folder}`);
    const [these, their] = fresh.length === 1 ? ['this program', 'its'] : ['these programs', 'their'];
    const answer = await vscode.window.showWarningMessage(
      `Run ${these} to list ${their} tools, now and whenever you save ${their} code?`,
      { modal: true, detail: asPlainText(lines.join('\n\n')) },
      'Run',
    );
    if (answer) await this.#storage.update(STORAGE_KEY, [...this.#agreed, ...fresh.map(programKey)]);
    return answer !== undefined;
  }

  get #agreed(): string[] {
    return this.#storage.get(STORAGE_KEY, []);
  }
}
