import * as vscode from 'vscode';
import { percentSaved } from '../../../server/src/shared/budget.ts';
import { latestOnly } from './latest.ts';
import type { Services } from './services.ts';

export function showBudgetInStatusBar({ server, catalog }: Services): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('toolwright.budget', vscode.StatusBarAlignment.Right, 100);
  item.name = 'Toolwright Token Budget';
  item.command = 'toolwright.showBudget';

  const update = latestOnly(async () => {
    const budget =
      catalog.uri && catalog.isInFront
        ? await server.request('toolwright/budget', { uri: catalog.uri, heaviest: 0 })
        : null;
    if (!budget || budget.toolCount === 0) return item.hide();
    const { tokens, saved, toolCount, deferredCount, model, maxUpfrontTokens = Infinity } = budget;
    const short = tokens.upfront.toLocaleString('en', { notation: 'compact' });
    item.text = `$(tools) ≈${short} tokens${saved >= 0.01 ? `, ${percentSaved(tokens)} saved` : ''}`;
    item.tooltip = `About ${tokens.upfront.toLocaleString('en')} tokens up front, of ${tokens.all.toLocaleString('en')}. ${deferredCount} of ${toolCount} tools are deferred. Estimated for ${model}.`;
    item.backgroundColor =
      tokens.upfront > maxUpfrontTokens ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    item.show();
  });
  return vscode.Disposable.from(item, catalog.onDidChange(update));
}
