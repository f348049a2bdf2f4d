import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import type { Preview } from '../../../server/src/shared/preview.ts';
import type { Form, LiveRun } from '../panel/messages.ts';
import { fileNameOf, reveal, saveDocument } from './documents.ts';
import type { LanguageServer } from './language-server.ts';
import { wasDone } from './notify.ts';
import { toolItems, type ToolItem } from './tool-items.ts';

const MAX_NAMED = 5;

/** Asks which tools the search must return, starting from those that it expects already, or the likeliest. */
export async function saveAsTest(
  server: LanguageServer,
  uri: string,
  { search, subject }: Form,
  preview: Preview | undefined,
  live: LiveRun | undefined,
  returnFocus: () => void,
): Promise<void> {
  const offline = preview?.status === 'ok' ? preview.tools.map(({ name }) => name) : [];
  const { called = [], returned = [] } = live?.outcome.status === 'ok' ? live.outcome : {};
  const expected = await server.request('toolwright/expected', { uri, search });
  const likely = [...new Set([subject ?? [], expected ?? [], called, returned, offline].flat())];
  const guessed = search.mode === 'task' && called.length > 0 ? called : [likely[0]];
  const ticked = expected ? [...expected, subject] : guessed;
  const order = ({ name }: ToolItem): number => (likely.includes(name) ? likely.indexOf(name) : likely.length);
  const items = (await toolItems(server, uri))
    .sort((a, b) => order(a) - order(b))
    .map((item) => ({ ...item, picked: ticked.includes(item.name) }));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Save as test',
    placeHolder: 'The tools that it must return. Pick none if it must return nothing.',
    canPickMany: true,
  });
  returnFocus();
  if (!picked) return;

  const expect = [...new Set(picked.map(({ name }) => name))];
  const saved = await server.request('toolwright/saveSearch', { uri, search, expect });
  if (!wasDone(saved)) return;

  const isOnDisk = saved.maySave && (await saveDocument(saved.uri));
  const file = fileNameOf(saved.uri);
  const names = expect.length > MAX_NAMED ? `${expect.length} tools` : expect.join(', ') || 'no result';
  const message = isOnDisk
    ? `The search is saved in ${file}, expecting ${names}.`
    : `${file} has the search, expecting ${names}, but is not saved yet.`;
  if (await vscode.window.showInformationMessage(asPlainText(message), 'Open')) await reveal(saved.uri);
}
