import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import type { Api } from '../claude/api.ts';
import { toSignal } from './cancellation.ts';
import { whileWaiting } from './waiting.ts';

interface Job {
  title: string;
  total: number;
  /** What is counted, in the plural. */
  unit: string;
}

/** Shows a run of live calls in a notification that can cancel it. `work` tells `onDone` of each step that ends. */
export function withLiveProgress<Result>(
  api: Api,
  { title, total, unit }: Job,
  work: (signal: AbortSignal, onDone: () => void) => Promise<Result>,
): Thenable<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  let done = 0;
  return vscode.window.withProgress(options, (progress, token) =>
    whileWaiting(
      api,
      ({ seconds, retry = '' }) =>
        progress.report({ message: asPlainText(`${done} of ${total} ${unit} in ${seconds} s. ${retry}`.trim()) }),
      (onAnswer) =>
        work(toSignal(token), () => {
          done++;
          progress.report({ increment: 100 / total });
          onAnswer();
        }),
    ),
  );
}
