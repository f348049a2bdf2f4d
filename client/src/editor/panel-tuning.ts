import * as vscode from 'vscode';
import type { TuningEdit } from '../../../server/src/shared/tuning.ts';
import type { TuningRun } from '../panel/messages.ts';
import { toRange } from './documents.ts';
import type { LanguageServer } from './language-server.ts';

/** The panel's Tune: works out the lines, and offers them in the refactor preview. One runs at a time. */
export class PanelTuning {
  run: TuningRun | undefined;
  readonly #server: LanguageServer;
  readonly #onChange: () => void;
  #cancellation = new vscode.CancellationTokenSource();

  constructor(server: LanguageServer, onChange: () => void) {
    this.#server = server;
    this.#onChange = onChange;
  }

  async start(uri: string): Promise<void> {
    if (this.run?.status === 'running') return;
    this.#cancellation.cancel();
    const { token } = (this.#cancellation = new vscode.CancellationTokenSource());
    const show = (run: TuningRun): void => {
      if (token.isCancellationRequested) return;
      this.run = run;
      this.#onChange();
    };
    show({ status: 'running', stage: 'Running the saved searches' });
    const stages = this.#server.onTuningStage((stage) => show({ status: 'running', stage }));
    token.onCancellationRequested(() => void stages.dispose());
    const outcome = await this.#server
      .request('toolwright/tune', { uri }, token)
      .catch((error: Error) => ({ refused: error.message }));
    if (token.isCancellationRequested) return;
    stages.dispose();
    if (!outcome || 'refused' in outcome)
      return show({ status: 'refused', message: outcome?.refused ?? 'This file no longer holds a catalog.' });

    const { report, edits } = outcome;
    if (edits.length === 0) return show({ status: 'unchanged', report });
    if (edits.some(isOutdated)) return show({ status: 'refused', message: 'The tools changed meanwhile. Tune again.' });
    show({ status: 'in review', report });
    const isApplied = await vscode.workspace.applyEdit(forReview(edits), { isRefactoring: true });
    show({ status: isApplied ? 'reviewed' : 'discarded', report });
  }

  /** Stops a run, or puts its result away. */
  dismiss(): void {
    this.#cancellation.cancel();
    this.run = undefined;
  }
}

function isOutdated({ uri, version }: TuningEdit): boolean {
  const document = vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri);
  return version === undefined ? document?.isDirty === true : document?.version !== version;
}

function forReview(proposed: readonly TuningEdit[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { name, uri, edits } of proposed)
    for (const { range, text } of edits)
      edit.replace(vscode.Uri.parse(uri), toRange(range), text, { label: name, needsConfirmation: true });
  return edit;
}
