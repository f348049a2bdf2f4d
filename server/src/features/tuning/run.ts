import { basename } from 'node:path';
import type { Catalog } from '../../model/catalog.ts';
import { isUnknown } from '../../model/entry.ts';
import { namesIn } from '../../search/saved/saved-search.ts';
import { changeOfLine, listLine } from '../../search/tuning/closing-line.ts';
import { demandsOf, isHelpedByWords, type Goal } from '../../search/tuning/demands.ts';
import { measureHeldOut } from '../../search/tuning/held-out.ts';
import { tune, type Task } from '../../search/tuning/tuner.ts';
import { Variant } from '../../search/tuning/variant.ts';
import type { Refusal } from '../../shared/refusal.ts';
import { expectationsOf } from '../../shared/tests.ts';
import type { TuningStage } from '../../shared/tuning.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { runTrials, type Trial } from '../coverage/trials.ts';
import { inSlices } from '../slices.ts';
import type { Tuning } from './tuning.ts';

export interface Watcher {
  onStage: (stage: TuningStage) => void;
  isCancelled: () => boolean;
}

const NO_QUERIES =
  'Tuning works from saved queries that expect a deferred tool, and this catalog has none. Save some, take them from logs, or have Claude draft them.';

/** Works out the closing lines for a catalog, in slices, and writes nothing. */
export async function runTuning(workspace: Workspace, home: Document, watcher: Watcher): Promise<Tuning | Refusal> {
  watcher.onStage('Running the saved searches');
  const {
    catalog,
    trials,
    problems: [problem],
  } = await runTrials(workspace, home);
  if (problem)
    return {
      refused: `${basename(problem.document.path)} cannot be read in full, so tuning could break its searches. ${problem.message}`,
    };
  const results = new Map(
    trials
      .filter((trial) => isUsable(catalog, trial))
      .map(({ saved, outcome }): [Goal, string[]] => [
        { search: saved.search!, ...expectationsOf(saved) },
        outcome.returned,
      ]),
  );
  const goals = [...results.keys()];
  if (!goals.some((goal) => demandsOf(catalog, goal).some(isHelpedByWords))) return { refused: NO_QUERIES };

  const reasons = new Map<string, string | undefined>();
  const whyUnwritable = (name: string): string | undefined =>
    reasons.has(name) ? reasons.get(name) : reasons.set(name, findObstacle(home, catalog, name)).get(name);
  const task: Task = { goals, canChange: (name) => whyUnwritable(name) === undefined };
  function* steps(): Generator<void, Tuning> {
    watcher.onStage('Choosing words');
    const tuned = yield* tune({ variant: Variant.of(catalog), results }, task);
    watcher.onStage('Measuring on held-out searches');
    const heldOut = yield* measureHeldOut(tuned.variant, task);
    return { home, catalog, results, task, tuned, heldOut, unused: trials.length - goals.length, whyUnwritable };
  }
  const tuning = await inSlices(steps(), () => !watcher.isCancelled() && home.catalog === catalog);
  if (watcher.isCancelled()) return { refused: 'Tuning was cancelled.' };
  return tuning && home.catalog === catalog ? tuning : { refused: 'The tools changed meanwhile. Tune again.' };
}

function isUsable(catalog: Catalog, { saved, outcome: { status } }: Trial): boolean {
  return status === 'passed' || (status === 'failed' && !namesIn(saved).some(({ name }) => catalog.surelyLacks(name)));
}

/** Found by trying an edit, since only the source knows what it can write. */
function findObstacle(home: Document, catalog: Catalog, name: string): string | undefined {
  const entry = catalog.named(name);
  if (entry?.kind !== 'custom') return 'Only a custom tool has a description.';
  if (isUnknown(entry, ['description'])) return 'Its description is computed, so it must be changed by hand.';
  const made = home.source.edit([{ entry, changes: [changeOfLine(entry.description, listLine(['trial']))] }]);
  return 'refused' in made ? made.refused : undefined;
}
