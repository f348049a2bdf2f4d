import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/plain-text.ts';
import { SEARCH_FIELD, SEARCHES_SUFFIX, type SavedTest } from '../../../server/src/protocol.ts';
import { toSignal } from './cancellation.ts';
import { toRange } from './documents.ts';
import { debounced, latestOnly } from './latest.ts';
import type { Services } from './services.ts';
import { runLive, runOffline } from './test-runs.ts';

const TYPING_PAUSE_MS = 300;

/** Shows saved searches in the Testing view: a file is a suite, and a search is a test. */
export function showSearchesAsTests(services: Services): vscode.Disposable {
  const { server } = services;
  const controller = vscode.tests.createTestController('toolwright', 'Saved Searches');
  const savedTests = new WeakMap<vscode.TestItem, SavedTest>();
  const outdated = new Set<string>();

  const readFile = async (id: string): Promise<void> => {
    const uri = vscode.Uri.parse(id);
    const tests = await server.request('toolwright/savedTests', { uri: id });
    if (tests.length === 0) return controller.items.delete(id);
    const file = controller.items.get(id) ?? controller.createTestItem(id, vscode.workspace.asRelativePath(uri), uri);
    const items = tests.map((test, index) => {
      const item = controller.createTestItem(test.pointer, asPlainText(test.search?.text || test.pointer), uri);
      Object.assign(item, {
        range: toRange(test.range),
        description: test.search && SEARCH_FIELD[test.search.mode],
        sortText: String(index).padStart(6, '0'),
      });
      savedTests.set(item, test);
      return item;
    });
    file.children.replace(items);
    controller.items.add(file);
  };
  const readOutdated = latestOnly(async () => {
    const ids = [...outdated];
    outdated.clear();
    await Promise.all(ids.map(readFile));
  });
  const readSoon = debounced(readOutdated, TYPING_PAUSE_MS);
  const markOutdated = (uri: vscode.Uri): void => {
    outdated.add(uri.toString());
    readSoon();
  };
  const discover = async (): Promise<void> => {
    for (const uri of await vscode.workspace.findFiles(`**/*${SEARCHES_SUFFIX}`, '**/node_modules/**'))
      outdated.add(uri.toString());
    await readOutdated();
  };
  controller.resolveHandler = discover;
  controller.refreshHandler = discover;

  for (const profile of ['Offline', 'Live (billed)'] as const) {
    const runTests = async (request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> => {
      await readOutdated();
      const cases = [...controller.items].flatMap(([, file]) => {
        const isIn = (list: readonly vscode.TestItem[] | undefined, item: vscode.TestItem): boolean | undefined =>
          list?.some(({ id, uri }) => id === file.id || (id === item.id && uri?.toString() === file.id));
        const chosen = [...file.children]
          .map(([, item]) => item)
          .filter((item) => (isIn(request.include, item) ?? true) && !isIn(request.exclude, item));
        return chosen.map((item) => ({ item, uri: file.id, saved: savedTests.get(item)! }));
      });
      const run = controller.createTestRun(request);
      await (profile === 'Offline' ? runOffline : runLive)(services, cases, run, toSignal(token)).finally(() =>
        run.end(),
      );
    };
    controller.createRunProfile(profile, vscode.TestRunProfileKind.Run, runTests, profile === 'Offline');
  }

  const watcher = vscode.workspace.createFileSystemWatcher(`**/*${SEARCHES_SUFFIX}`);
  for (const document of vscode.workspace.textDocuments) if (server.isOurs(document)) markOutdated(document.uri);
  return vscode.Disposable.from(
    controller,
    watcher,
    watcher.onDidCreate(markOutdated),
    watcher.onDidChange(markOutdated),
    watcher.onDidDelete(({ path }) =>
      [...controller.items].forEach(([id, file]) => file.uri?.path === path && controller.items.delete(id)),
    ),
    server.onDidChange(({ uri }) => markOutdated(uri)),
  );
}
