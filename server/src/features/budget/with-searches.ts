import { basename } from 'node:path';
import { budgetOf } from '../../budget/breakdown.ts';
import type { Budget } from '../../shared/budget.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { runTrials } from '../coverage/trials.ts';

/** The budget, with the cost of a search taken from the catalog's saved searches as they run offline. */
export async function budgetWithSearches(workspace: Workspace, document: Document, heaviest?: number): Promise<Budget> {
  if (document.catalog.tally.all.deferred === 0) return budgetOf(document.catalog, document.settings, heaviest);
  const { catalog, trials, problems } = await runTrials(workspace, document);
  const ran = trials.flatMap(({ saved: { search }, outcome: { status, returned } }) =>
    // One that could not be judged may still have returned tools.
    search && (status === 'passed' || status === 'failed' || returned.length > 0) ? { search, returned } : [],
  );
  return budgetOf(catalog, document.settings, heaviest, {
    ran,
    leftOut: trials.length - ran.length,
    unreadFiles: problems
      .filter((problem) => problem.document !== document)
      .map((problem) => basename(problem.document.path)),
  });
}
