import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { plural } from '../../../server/src/shared/prose.ts';

import type { LanguageServer } from './language-server.ts';
import { toolItems } from './tool-items.ts';

/** A heading has no name. */
type KeepItem = vscode.QuickPickItem & { name?: string };

const FROM_LOGS: vscode.QuickInputButton = { iconPath: new vscode.ThemeIcon('history'), tooltip: 'Suggest from Logs…' };

/** The names of the tools to keep loaded, or nothing if the user backs out. */
export async function askWhatToKeep(server: LanguageServer, uri: string, title: string): Promise<string[] | undefined> {
  for (let logs: string[] = []; ;) {
    const { items, remark } = await vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Window,
        title: logs.length > 0 ? 'Reading the logs' : 'Running the saved searches',
      },
      () => keepItems(server, uri, logs),
    );
    const answer = await pickAmong(items, title, remark);
    if (answer !== 'logs') return answer?.flatMap(({ name }) => name ?? []);
    const chosen = await vscode.window.showOpenDialog({ title: 'Logs of API traffic', canSelectMany: true });
    logs = chosen?.map(String) ?? logs;
  }
}

function pickAmong(
  items: KeepItem[],
  title: string,
  prompt: string,
): Promise<readonly KeepItem[] | 'logs' | undefined> {
  const pick = Object.assign(vscode.window.createQuickPick<KeepItem>(), {
    title,
    prompt,
    placeholder: 'Pick three to five everyday tools to keep loaded. The rest are deferred.',
    canSelectMany: true,
    buttons: [FROM_LOGS],
    items,
    selectedItems: items.filter(({ picked }) => picked),
  });
  return new Promise<readonly KeepItem[] | 'logs' | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems));
    pick.onDidTriggerButton(() => resolve('logs'));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}

/** The tools to choose from, the suggested ones first. Those are ticked only where nobody has chosen yet. */
async function keepItems(
  server: LanguageServer,
  uri: string,
  logs: string[],
): Promise<{ items: KeepItem[]; remark: string }> {
  const [tools, found] = await Promise.all([
    toolItems(server, uri),
    server.request('toolwright/suggestKept', { uri, logs }),
  ]);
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
    ...found.gaps,
    found.shortfall,
    suggested.length > 0 &&
      `The suggestions rest on ${found.hasLogs ? 'the logs and ' : ''}the saved searches. ${advice}`,
    !found.hasLogs && 'The button above adds logs.',
  ];
  return {
    items: suggested.length > 0 ? [heading('Suggested'), ...suggested, heading('Other tools'), ...others] : others,
    remark: asPlainText(remarks.filter(Boolean).join(' ')),
  };
}

function heading(label: string): KeepItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}
