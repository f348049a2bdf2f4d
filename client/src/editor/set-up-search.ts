import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import type { InDocument } from '../../../server/src/shared/protocol.ts';
import type { SearchMode } from '../../../server/src/shared/search.ts';
import { fileNameOf } from './documents.ts';
import { askWhatToKeep } from './keep-loaded.ts';
import { wasDone } from './notify.ts';
import type { Services } from './services.ts';

const MODES: (vscode.QuickPickItem & { mode: SearchMode })[] = [
  { mode: 'bm25', label: 'BM25', detail: 'Claude searches in plain words, and the best matches come first.' },
  {
    mode: 'regex',
    label: 'Regex',
    detail: 'Claude writes Python patterns, which also match inside names. Matches come in list order.',
  },
];

export async function askAndSetUpSearch(
  { server, catalog }: Services,
  target?: vscode.Uri | InDocument,
): Promise<void> {
  const uri = await catalog.forCommand(target);
  const summary = uri && (await server.request('toolwright/summary', { uri }));
  if (!uri || !summary) return;
  if (summary.notDeferrable) return void wasDone({ refused: summary.notDeferrable });

  const title = asPlainText(`Set up tool search in ${fileNameOf(uri)}`);
  const chosen = await vscode.window.showQuickPick(summary.modes[0] === 'regex' ? MODES.toReversed() : MODES, {
    title: `${title} (1/2)`,
    placeHolder: 'How should Claude search?',
  });
  if (!chosen) return;
  const keep = await askWhatToKeep(server, uri, `${title} (2/2)`);
  if (!keep) return;

  const outcome = await server.request('toolwright/setUpSearch', {
    uri,
    mode: chosen.mode,
    keep,
  });
  if (wasDone(outcome)) void vscode.window.showInformationMessage(outcome.summary);
}
