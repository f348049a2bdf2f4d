import * as vscode from 'vscode';
import type { ParamsOf } from '../../../server/src/shared/protocol.ts';
import { toSignal } from './cancellation.ts';
import { debounced, latestOnly } from './latest.ts';
import type { Services } from './services.ts';
import { TestItems } from './test-items.ts';
import { runInEditor } from './test-runs.ts';

const TYPING_PAUSE_MS = 300;

/** Shows saved searches in the Testing view. The workspace is searched only once that view or a run needs it. */
export function showSearchesAsTests(services: Services): vscode.Disposable {
  const { server } = services;
  const controller = vscode.tests.createTestController('toolwright', 'Saved Searches');
  const items = new TestItems(controller);
  let hasDiscovered = false;
  let scope: ParamsOf<'toolwright/suites'>['scope'] = 'open';

  const refresh = latestOnly(async () => {
    const asked = scope;
    scope = 'open';
    const found = await server.request('toolwright/suites', { scope: asked });
    const open = new Set(
      vscode.workspace.textDocuments.filter((each) => server.isOurs(each)).map(({ uri }) => uri.toString()),
    );
    // Typing changes only the open files, and need not cost a walk through the workspace.
    const kept = asked === 'open' && hasDiscovered ? items.suites.filter(({ uri }) => !open.has(uri)) : [];
    items.show([...kept, ...found]);
  });
  const refreshAll = (): Promise<void> => {
    if (hasDiscovered && scope === 'open') scope = 'known';
    return refresh();
  };
  const discover = (): Promise<void> => {
    hasDiscovered = true;
    scope = 'fresh';
    return refresh();
  };
  controller.resolveHandler = discover;
  controller.refreshHandler = discover;

  for (const isLive of [false, true]) {
    const runChosen = async (request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> => {
      await (request.include ? refreshAll() : discover());
      const run = controller.createTestRun(request);
      await runInEditor(services, { suites: items.suites, request, run, isLive, signal: toSignal(token) }).finally(() =>
        run.end(),
      );
    };
    controller.createRunProfile(
      isLive ? 'Live (billed)' : 'Offline',
      vscode.TestRunProfileKind.Run,
      runChosen,
      !isLive,
    );
  }

  const refreshSoon = debounced(refresh, TYPING_PAUSE_MS);
  if (vscode.workspace.textDocuments.some((document) => server.isOurs(document))) refreshSoon();
  return vscode.Disposable.from(controller, server.onDidChange(refreshSoon), server.onDidChangeFiles(refreshAll));
}
