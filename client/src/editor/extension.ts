import * as vscode from 'vscode';
import { SAVE_COMMAND, type AboutSearch, type InDocument } from '../../../server/src/shared/protocol.ts';
import { PANEL_TYPE } from '../panel/messages.ts';
import { endAllProcesses } from '../processes/lifetime.ts';
import { Account } from './account.ts';
import { ActiveCatalog } from './active-catalog.ts';
import { saveDocument } from './documents.ts';
import { askAndDraft } from './draft.ts';
import { goToApiError } from './go-to-error.ts';
import { readTextFile } from './import-sources.ts';
import { askAndImport } from './import.ts';
import { LanguageServer } from './language-server.ts';
import { Panel } from './panel.ts';
import { ProgramConsent } from './program-consent.ts';
import { showProgramsInStatusBar } from './program-status.ts';
import { Programs } from './programs.ts';
import type { Services } from './services.ts';
import { askAndSetUpSearch } from './set-up-search.ts';
import { showBudgetInStatusBar } from './status-bar.ts';
import { showSearchesAsTests } from './test-view.ts';

let server: LanguageServer | undefined;
let programs: Programs | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new LanguageServer(context);
  programs = new Programs(server, new ProgramConsent(context.workspaceState));
  const services: Services = { server, catalog: new ActiveCatalog(server, programs), account: new Account(context) };
  const { catalog, account } = services;
  const panel = new Panel(context.extensionUri, services);
  const importReport = vscode.window.createOutputChannel('Toolwright Import');

  const commands = {
    'toolwright.showSearch': () => panel.show({ tab: 'search' }),
    'toolwright.showCoverage': () => panel.show({ tab: 'coverage' }),
    'toolwright.showBudget': () => panel.show({ tab: 'budget' }),
    'toolwright.explain': async ({ uri, search, name }: AboutSearch & { name: string }) =>
      (await catalog.forCommand({ uri })) && panel.show({ tab: 'search', search, subject: name }),
    'toolwright.setUpSearch': (target?: vscode.Uri | InDocument) => askAndSetUpSearch(services, target),
    'toolwright.draft': (target?: vscode.Uri | InDocument | string) => askAndDraft(services, target),
    'toolwright.goToApiError': (message?: unknown) => goToApiError(services, message),
    'toolwright.import': (caller?: unknown) => askAndImport(services, importReport, caller),
    'toolwright.runPrograms': () => programs!.askAndRun(),
    'toolwright.openExample': () => openExample(context.extensionUri),
    'toolwright.setApiKey': () => account.setKey(),
    'toolwright.clearApiKey': () => account.clearKey(),
    [SAVE_COMMAND]: saveDocument,
  };

  context.subscriptions.push(
    account,
    catalog,
    importReport,
    showBudgetInStatusBar(services),
    showProgramsInStatusBar(programs),
    showSearchesAsTests(services),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, panel),
    ...Object.entries(commands).map(([id, run]) => vscode.commands.registerCommand(id, run)),
  );
}

export async function deactivate(): Promise<void> {
  programs?.dispose();
  await Promise.all([server?.dispose(), endAllProcesses()]);
}

/** As an untitled copy, which can be edited freely. */
async function openExample(extensionUri: vscode.Uri): Promise<void> {
  const content = await readTextFile(vscode.Uri.joinPath(extensionUri, 'examples', 'faulty.json').fsPath);
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: 'json', content }),
    vscode.ViewColumn.Beside,
  );
}
