import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { listOf, plural } from '../../../server/src/shared/prose.ts';
import { fileNameOf } from './documents.ts';
import type { LanguageServer } from './language-server.ts';
import { toolItems } from './tool-items.ts';

/** A heading has no name. */
type KeepItem = vscode.QuickPickItem & { name?: string };

/** The tools to choose from, the suggested ones first. Those are ticked only where nobody has chosen yet. */
export async function keepItems(server: LanguageServer, uri: string): Promise<{ items: KeepItem[]; remark: string }> {
  const [tools, found] = await Promise.all([toolItems(server, uri), server.request('toolwright/suggestKept', { uri })]);
  if (!found) return { items: [], remark: '' };
  const hasChoice = tools.some(({ kept }) => kept);
  const suggested = found.tools.flatMap(({ name, reason, tokens }) =>
    tools
      .filter((tool) => tool.name === name)
      .map((tool) => ({
        ...tool,
        picked: tool.kept || !hasChoice,
        detail: tokens ? `${reason} It costs about ${plural(tokens, 'token')}.` : reason,
      })),
  );
  const others = tools
    .filter(({ name }) => !suggested.some((tool) => tool.name === name))
    .map((tool) => ({ ...tool, picked: tool.kept }))
    .sort((a, b) => Number(b.picked) - Number(a.picked));
  const advice = hasChoice ? 'What you keep now is ticked.' : 'They are ticked.';
  const remarks = [
    found.unread.length > 0 && `${listOf(found.unread.map(fileNameOf))} cannot be read.`,
    found.shortfall,
    suggested.length > 0 && `The suggestions rest on the saved searches. ${advice}`,
  ];
  return {
    items: suggested.length > 0 ? [heading('Suggested'), ...suggested, heading('Other tools'), ...others] : others,
    remark: asPlainText(remarks.filter(Boolean).join(' ')),
  };
}

function heading(label: string): KeepItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}
