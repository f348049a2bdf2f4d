import type { ClientCapabilities, Connection } from 'vscode-languageserver/node';
import { LENS_RADIUS, lensesOf } from '../analysis/outline.ts';
import { VIEWPORT_NOTIFICATION, type ClientSettings, type Viewport } from '../protocol.ts';
import { Documents } from './documents.ts';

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

  connection.onCodeLens(({ textDocument: { uri } }) => {
    const open = documents.get(uri);
    if (settings.codeLens === false || open?.document.role !== 'catalog' || open.document.refusal) return [];
    return lensesOf(open.document, open.focus).map(({ offset, title, toggle }) => ({
      range: open.document.source.buffer.rangeOf({ start: offset, end: offset }),
      command: toggle ? { title, command: TOGGLE_COMMAND, arguments: [{ uri, ...toggle }] } : { title, command: '' },
    }));
  });

  connection.onNotification(VIEWPORT_NOTIFICATION, ({ uri, line }: Viewport) => {
    const open = documents.get(uri);
    const list = open?.document.source.list;
    if (!open || !list) return;
    const offset = open.document.source.buffer.offsetAt({ line, character: 0 });
    if (Math.abs(list.indexAt(offset) - list.indexAt(open.focus)) < LENS_RADIUS / 2) return;
    open.focus = offset;
    refresh();
  });
  return { refresh };
}
