import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { SEARCH_FIELD } from '../../../server/src/shared/search.ts';
import type { Suite } from '../../../server/src/shared/tests.ts';
import { toRange } from './documents.ts';

export interface ShownSuite extends Suite {
  item: vscode.TestItem;
}

/** The items of the Testing view: a file is a suite, and a search is a test. */
export class TestItems {
  suites: readonly ShownSuite[] = [];
  readonly #controller: vscode.TestController;
  readonly #shownAs = new Map<string, string>();

  constructor(controller: vscode.TestController) {
    this.#controller = controller;
  }

  show(suites: readonly Suite[]): void {
    const { items } = this.#controller;
    const wanted = new Set(suites.map(({ uri }) => uri));
    for (const { uri } of this.suites.filter((suite) => !wanted.has(suite.uri))) {
      items.delete(uri);
      this.#shownAs.delete(uri);
    }
    this.suites = suites.map((suite) => ({ ...suite, item: this.#showSuite(suite) }));
  }

  #showSuite(suite: Suite): vscode.TestItem {
    const controller = this.#controller;
    const uri = vscode.Uri.parse(suite.uri);
    const file =
      controller.items.get(suite.uri) ??
      controller.createTestItem(suite.uri, vscode.workspace.asRelativePath(uri), uri);
    const content = JSON.stringify([suite.problem, suite.tests]);
    if (this.#shownAs.get(suite.uri) === content) return file;
    this.#shownAs.set(suite.uri, content);

    file.error = suite.problem;
    // While the file is half typed, its tests keep their places and results.
    if (suite.tests.length > 0) {
      const children = suite.tests.map(({ id, search, pointer, range }, index) =>
        Object.assign(
          file.children.get(id) ?? controller.createTestItem(id, asPlainText(search?.text || pointer), uri),
          {
            range: toRange(range),
            description: search && SEARCH_FIELD[search.mode],
            sortText: String(index).padStart(6, '0'),
          },
        ),
      );
      file.children.replace(children);
    }
    controller.items.add(file);
    return file;
  }
}
