import type { ClientCapabilities, Connection } from 'vscode-languageserver/node';
import { lensesOf } from '../analysis.ts';
import type { ClientSettings } from '../shared/protocol.ts';
import type { Documents } from './documents.ts';

export const TOGGLE_COMMAND = 'toolwright.setDeferred';

export function serveCodeLenses(
  connection: Connection,
  documents: Documents,
  capabilities: ClientCapabilities,
  settings: ClientSettings,
): { refresh: () => void } {
  const refresh = (): void => {
    if (capabilities.workspace?.codeLens?.refreshSupport)
      connection.sendRequest('workspace/codeLens/refresh').catch(() => {});
  };

  connection.onCodeLens(async ({ textDocument: { uri } }) => {
    const open = await documents.prepared(uri);
    if (settings.codeLens === false || open?.document.role !== 'catalog' || open.document.refusal) return [];
    // Other editors do not say what is on screen.
    const around = settings.isExtension
      ? open.focus
      : open.document.buffer.offsetAt({ line: open.editedLine, character: 0 });
    return lensesOf(open.document, around).map(({ offset, title, toggle }) => ({
      range: open.document.buffer.rangeOf({ start: offset, end: offset }),
      command: toggle ? { title, command: TOGGLE_COMMAND, arguments: [{ uri, ...toggle }] } : { title, command: '' },
    }));
  });

  return { refresh };
}
