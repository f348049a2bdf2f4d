import { setUpSearch, summarize } from '../../../../server/src/analysis.ts';
import type { SearchMode } from '../../../../server/src/shared/search.ts';
import { openCatalog, openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { STANDARD_INPUT } from '../read.ts';
import { describeSuggestions, findSuggestions } from '../suggest-kept.ts';
import { inert, orThrow, print, toJson } from '../terminal.ts';
import { writeEdits } from '../write.ts';

export interface DeferOptions extends WorkspaceOptions {
  keep?: string[];
  search?: SearchMode;
  suggest?: boolean;
  logs?: string[];
  format: 'text' | 'json';
}

export async function defer(file: string, { keep, search, suggest, logs, format, run }: DeferOptions): Promise<void> {
  if (file === STANDARD_INPUT && !suggest) throw new Error('"defer" edits a file in place, so it needs one.');
  const workspace = openWorkspace({ run });
  const document = await openCatalog(workspace, file);
  if (suggest) {
    const found = await findSuggestions(workspace, document, logs);
    const canDefer = !summarize(document).notDeferrable;
    return print(format === 'json' ? [toJson(found)] : describeSuggestions(found, logs !== undefined, canDefer));
  }
  const names = keep
    ?.flatMap((list) => list.split(','))
    .map((name) => name.trim())
    .filter(Boolean);
  const { fileEdits, summary, budget } = orThrow(setUpSearch(workspace, document, { mode: search, keep: names }));
  writeEdits(workspace, fileEdits);
  const { tokens, saved, toolCount, deferredCount } = budget;
  print([
    format === 'json'
      ? toJson({ changed: fileEdits.length > 0, tokens, saved, toolCount, deferredCount })
      : inert(summary),
  ]);
}
