import { relative } from 'node:path';
import pMap from 'p-map';
import type { Document } from '../../../../server/src/analysis/document.ts';
import { planLiveSearch } from '../../../../server/src/analysis/live-plan.ts';
import { searchesFileFor } from '../../../../server/src/analysis/save-searches.ts';
import { findInvalidTest, listTests, runTest, whyNoTests } from '../../../../server/src/analysis/saved-tests.ts';
import { Workspace } from '../../../../server/src/analysis/workspace.ts';
import { DEFAULT_LIMIT, SEARCHES_SUFFIX, type SavedTest, type Search } from '../../../../server/src/protocol.ts';
import { describeSearch } from '../../remote/outcome.ts';
import { findInputs, type Input } from '../inputs.ts';
import { connect } from '../live.ts';
import { runOwnSearcher } from '../own-searcher.ts';
import { describeAgreement, TEST_FORMATS, type TestResult } from '../report/tests.ts';
import { CANNOT, exitWith, fail, FAULTS_FOUND, interruption, note, print } from '../terminal.ts';

export interface TestOptions {
  live?: boolean;
  with?: string;
  concurrency: number;
  model: string;
  format: keyof typeof TEST_FORMATS;
}

interface Case extends Input {
  saved: SavedTest;
}

type Outcome = Omit<TestResult, 'file' | 'pointer' | 'line' | 'search'>;
/** Runs a valid saved search somewhere else than in the offline model. */
type Runner = (test: Case, search: Search, catalog: Document, signal: AbortSignal) => Promise<Outcome>;

const skipped = (reason: string): Outcome => ({ status: 'skipped', returned: [], reasons: [reason] });

export async function test(paths: string[], options: TestOptions): Promise<void> {
  const cases = await findCases(paths);
  if (cases.length === 0)
    return process.exitCode
      ? undefined
      : fail(
          `Found no saved searches. They belong in a "searches" list beside the tools, or in NAME${SEARCHES_SUFFIX}.`,
        );
  const runner = options.live
    ? await liveRunner(options.model)
    : options.with === undefined
      ? undefined
      : ownRunner(options.with);
  const outcomes = runner
    ? await runAll(cases, runner, options.concurrency)
    : cases.map(({ document, saved }) => runTest(document, saved.pointer));

  const results = cases.map(({ name, saved: { pointer, range, ...saved } }, index): TestResult => ({
    file: name,
    pointer,
    line: range.start.line + 1,
    ...saved,
    ...outcomes[index]!,
  }));
  print(TEST_FORMATS[options.format](results));
  if (options.format !== 'text') describeAgreement(results).forEach(note);
  if (results.some(({ status }) => status === 'failed' || status === 'invalid')) exitWith(FAULTS_FOUND);
}

async function findCases(paths: string[]): Promise<Case[]> {
  const workspace = new Workspace();
  const inputs = new Map<string, Input>();
  for await (const input of findInputs(workspace, paths)) {
    const { name, document } = input;
    // Naming a catalog means its searches, wherever they are kept.
    const sibling =
      paths.includes(name) && document.savedSearches.length === 0 && document.role === 'catalog'
        ? workspace.load(searchesFileFor(document.path))
        : undefined;
    const chosen = sibling ? { name: relative('', sibling.path), document: sibling } : input;
    const problem = whyNoTests(chosen.document);
    if (problem) fail(`${chosen.name}: ${problem}`);
    else if (!chosen.document.isSettings) inputs.set(chosen.document.path, chosen);
  }
  return [...inputs.values()].flatMap((input) => listTests(input.document).map((saved) => ({ ...input, saved })));
}

async function runAll(cases: readonly Case[], runner: Runner, concurrency: number): Promise<Outcome[]> {
  const signal = interruption();
  let done = 0;
  const run = async (test: Case): Promise<Outcome> => {
    const { document, saved } = test;
    const outcome =
      findInvalidTest(document, saved.pointer) ??
      (signal.aborted ? undefined : await runner(test, saved.search!, document.workspace.catalogOf(document)!, signal));
    if (!outcome || (signal.aborted && outcome.status === 'skipped')) return skipped('The run was interrupted.');
    note(`[${++done}/${cases.length}] ${outcome.status}${saved.search ? ` ${describeSearch(saved.search)}` : ''}`);
    return outcome;
  };
  const outcomes = await pMap(cases, run, { concurrency: Math.max(1, concurrency) });
  if (signal.aborted) fail(`Interrupted after ${done} of ${cases.length}.`);
  return outcomes;
}

function couldNotRun(reason: string): Outcome {
  exitWith(CANNOT);
  return skipped(reason);
}

function ownRunner(command: string): Runner {
  return async ({ document, saved }, search, catalog, signal) => {
    if (search.mode === 'task') return skipped('A task runs only on the API.');
    try {
      const returned = await runOwnSearcher(command, search, catalog.path, signal);
      if ('refused' in returned) return couldNotRun(returned.refused);
      // Printing the whole catalog must not pass. A name outside it fails wherever it stands.
      const counts = (name: string, rank: number): boolean =>
        rank < (search.limit ?? DEFAULT_LIMIT) || catalog.catalog.surelyLacks(name);
      return runTest(document, saved.pointer, returned.filter(counts));
    } catch (error) {
      return signal.aborted ? skipped('') : { status: 'failed', returned: [], reasons: [(error as Error).message] };
    }
  };
}

async function liveRunner(model: string): Promise<Runner> {
  const api = await connect(model);
  const { runLiveTests } = await import('../../remote/live-tests.ts');
  const runLive = runLiveTests(api);
  const announced = new Set<string>();
  return async ({ document, saved }, search, catalog, signal) => {
    const plan = planLiveSearch(catalog, search);
    if ('refused' in plan) return couldNotRun(plan.refused);
    for (const change of plan.changes.filter((text) => !announced.has(text))) {
      announced.add(change);
      note(change);
    }
    const ran = await runLive(plan, search, signal);
    if ('refused' in ran) return couldNotRun(ran.refused);
    const predicted = catalog.searcher.names(search);
    const outcome = runTest(document, saved.pointer, ran.returned);
    return search.mode === 'task'
      ? { ...outcome, searches: ran.searches, chosen: ran.chosen }
      : { ...outcome, offline: Array.isArray(predicted) ? predicted : undefined };
  };
}
