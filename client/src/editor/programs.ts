import { basename, dirname, join, sep } from 'node:path';
import * as vscode from 'vscode';
import { isOwnFile, SETTINGS_FILE } from '../../../server/src/shared/files.ts';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import {
  programKey,
  type Program,
  type ProgramOutput,
  type ProgramState,
} from '../../../server/src/shared/programs.ts';
import { describeProgram, runProgram } from '../workflows/run-program.ts';
import { reveal } from './documents.ts';
import { readTextFile } from './import-sources.ts';
import type { LanguageServer } from './language-server.ts';
import { debounced, latestOnly } from './latest.ts';
import { wasDone } from './notify.ts';
import type { ProgramConsent } from './program-consent.ts';
import { openBrowser } from './server-browser.ts';

export type ProgramStatus = 'not run' | 'running' | 'current' | 'out of date' | 'failed';

interface Run {
  /** Of the code, when the run began. */
  codeVersion: string;
  controller: AbortController;
  ended: Promise<void>;
  output?: ProgramOutput;
}

const PAUSE_MS = 400;
const SETTINGS_FILES = `**/${SETTINGS_FILE}`;
const NAMES_A_PROGRAM = /"(?:mcp|command)"\s*:/;

/** The programs that the workspace's settings name. It runs them, and hands their tools to the language server. */
export class Programs {
  all: readonly ProgramState[] = [];
  readonly #server: LanguageServer;
  readonly #consent: ProgramConsent;
  readonly #runs = new Map<string, Run>();
  readonly #saved = new Set<string>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #subscriptions: { dispose: () => unknown }[];
  readonly #watchers = new Map<string, vscode.Disposable>();
  #settings: Thenable<vscode.Uri[]> | undefined;
  readonly onDidChange = this.#changed.event;
  readonly #refresh = latestOnly(() => this.#look());
  readonly #refreshSoon = debounced(this.#refresh, PAUSE_MS);

  constructor(server: LanguageServer, consent: ProgramConsent) {
    this.#server = server;
    this.#consent = consent;
    const findAgain = (): void => {
      this.#settings = undefined;
      this.#refreshSoon();
    };
    this.#subscriptions = [
      this.#changed,
      watch(SETTINGS_FILES, findAgain),
      // Watchers say nothing of the files in a folder that has come as a whole.
      vscode.workspace.onDidOpenTextDocument(({ fileName }) => basename(fileName) === SETTINGS_FILE && findAgain()),
      vscode.workspace.onDidChangeWorkspaceFolders(findAgain),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (basename(document.fileName) === SETTINGS_FILE) this.#refreshSoon();
        else if (this.around(document).length > 0) this.#changed.fire();
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        for (const program of this.all.filter((each) => isCodeOf(each, document))) this.#saved.add(programKey(program));
        if (this.#saved.size > 0) this.#refreshSoon();
      }),
    ];
    void this.#refresh();
  }

  /** Those that a file names, or is the code of. */
  around(document: vscode.TextDocument): ProgramState[] {
    return this.all.filter(
      (each) => isCodeOf(each, document) || document.fileName === join(each.folder, SETTINGS_FILE),
    );
  }

  statusOf(program: ProgramState): ProgramStatus {
    const run = this.#runs.get(programKey(program));
    if (!run) return 'not run';
    if (run.controller.signal.aborted) return 'out of date';
    if (!run.output) return 'running';
    if ('failure' in run.output) return 'failed';
    const isEdited = vscode.workspace.textDocuments.some((each) => each.isDirty && isCodeOf(program, each));
    return isEdited || run.codeVersion !== program.codeVersion ? 'out of date' : 'current';
  }

  /** Runs those around the active file, or else all, once the user has agreed. */
  async askAndRun(): Promise<void> {
    this.#settings = undefined;
    await this.#refresh();
    const document = vscode.window.activeTextEditor?.document;
    const near = document ? this.around(document) : [];
    const chosen = this.all.filter(({ folder }) => near.length === 0 || near.some((each) => each.folder === folder));
    if (chosen.length === 0)
      return void wasDone({ refused: `No ${SETTINGS_FILE} here has an "mcp" or a "command" under "sources".` });
    if (!(await this.#consent.ask(chosen))) return;

    const runs = chosen.map((program) => this.#start(program));
    const progress = { location: vscode.ProgressLocation.Notification, title: 'Listing tools', cancellable: true };
    await vscode.window.withProgress(progress, (_progress, token) => {
      token.onCancellationRequested(() => runs.forEach(({ controller }) => controller.abort()));
      return Promise.all(runs.map(({ ended }) => ended));
    });
    for (const [index, { output }] of runs.entries())
      if (output && 'failure' in output) void showFailure(chosen[index]!, output.failure);
  }

  dispose(): void {
    for (const each of [...this.#subscriptions, ...this.#watchers.values()]) each.dispose();
    for (const { controller } of this.#runs.values()) controller.abort();
  }

  /** A run that is under way is ended first, since two may not be able to share a port or a lock. */
  #start(program: ProgramState): Run {
    const earlier = this.#runs.get(programKey(program));
    earlier?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const hand = (output: ProgramOutput): Promise<null> =>
      this.#server.request('toolwright/setOutput', { program, output });
    const finish = async (): Promise<void> => {
      await earlier?.ended;
      const output = await runProgram(program, { signal, repeats: true, openBrowser, onFirst: hand });
      if (!signal.aborted) await hand((run.output = output));
    };
    const ended = finish().finally(() => this.#changed.fire());
    const run: Run = { codeVersion: program.codeVersion, controller, ended };
    this.#runs.set(programKey(program), run);
    this.#changed.fire();
    return run;
  }

  async #look(): Promise<void> {
    const saved = new Set(this.#saved);
    this.#saved.clear();
    const uris = await this.#settingsWithPrograms();
    this.all = uris.length > 0 ? await this.#server.request('toolwright/programs', { uris }) : [];
    for (const { code } of this.all)
      if (code !== undefined && !this.#watchers.has(code)) this.#watchers.set(code, watchCode(code, this.#refreshSoon));
    for (const program of this.all.filter((each) => saved.has(programKey(each)))) {
      const isChanged = this.#runs.get(programKey(program))?.codeVersion !== program.codeVersion;
      if (isChanged && this.#consent.coversSaving(program)) this.#start(program);
    }
    this.#changed.fire();
  }

  /** They are looked through here, so that a project without programs starts no language server. */
  async #settingsWithPrograms(): Promise<string[]> {
    const found = await (this.#settings ??= vscode.workspace.findFiles(SETTINGS_FILES, '**/node_modules/**'));
    const textOf = async ({ fsPath }: vscode.Uri): Promise<string> =>
      vscode.workspace.textDocuments.find(({ fileName }) => fileName === fsPath)?.getText() ??
      readTextFile(fsPath).catch(() => '');
    const texts = await Promise.all(found.map(textOf));
    return found.filter((_uri, index) => NAMES_A_PROGRAM.test(texts[index]!)).map((uri) => uri.toString());
  }
}

/** A notification without a button shows only its first line. */
async function showFailure(program: Program, failure: string): Promise<void> {
  const message = asPlainText(`${describeProgram(program)}: ${failure}`);
  if (await vscode.window.showErrorMessage(message, `Open ${SETTINGS_FILE}`))
    await reveal(vscode.Uri.file(join(program.folder, SETTINGS_FILE)).toString());
}

function isCodeOf({ code }: ProgramState, { fileName }: vscode.TextDocument): boolean {
  return code !== undefined && (fileName === code || fileName.startsWith(code + sep)) && !isOwnFile(fileName);
}

/** It may be a folder or a file. */
function watchCode(code: string, onChange: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    watch(new vscode.RelativePattern(code, '**'), onChange),
    watch(new vscode.RelativePattern(dirname(code), basename(code)), onChange),
  );
}

function watch(pattern: vscode.GlobPattern, onChange: () => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(onChange);
  return watcher;
}
