import * as vscode from 'vscode';
import type { Preview } from '../../../server/src/protocol.ts';
import type { Form, LiveRun } from '../panel/messages.ts';
import { fileNameOf, reveal, saveDocument } from './documents.ts';
import type { LanguageServer } from './language-server.ts';
import { asPlainText, wasDone } from './notify.ts';
import { toolItems, type ToolItem } from './tool-items.ts';

/** Asks which tools the search must return, starting from the one in question or the best result. */
export async function saveAsTest(
  server: LanguageServer,
  uri: string,
  { search, subject }: Form,
  preview: Preview | undefined,
  live: LiveRun | undefined,
): Promise<void> {
  const offline = preview?.status === 'ok' ? preview.tools.map(({ name }) => name) : [];
  const online = live?.outcome.status === 'ok' ? [live.outcome.chosen ?? [], live.outcome.returned].flat() : [];
  const likely = [...new Set([subject ?? [], online, offline].flat())];
  const order = ({ name }: ToolItem): number => (likely.includes(name) ? likely.indexOf(name) : likely.length);
  const items = (await toolItems(server, uri))
    .sort((a, b) => order(a) - order(b))
    .map((item) => ({ ...item, picked: item.name === likely[0] }));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Save as test',
    placeHolder: 'The tools that it must return. Pick none if it must return nothing.',
    canPickMany: true,
  });
  if (!picked) return;

  const saved = await server.request('toolwright/saveSearch', { uri, search, expect: picked.map(({ name }) => name) });
  if (!wasDone(saved)) return;
  // The catalog's own unsaved text is the user's to save.
  if (saved.uri !== uri) await saveDocument(saved.uri);
  if (
    await vscode.window.showInformationMessage(asPlainText(`The search is saved in ${fileNameOf(saved.uri)}.`), 'Open')
  )
    await reveal(saved.uri);
}
