import pMap from 'p-map';
import type { Document } from '../../../../server/src/analysis/document.ts';
import { planLiveSearch } from '../../../../server/src/analysis/live-plan.ts';
import { RelatedFiles } from '../../../../server/src/analysis/related.ts';
import { findInvalidTest, listTests, runTest, whyNoTests } from '../../../../server/src/analysis/saved-tests.ts';
import { SIGN_OF_SEARCHES } from '../../../../server/src/analysis/unread.ts';
import { DEFAULT_LIMIT, SEARCHES_SUFFIX, type SavedTest, type Search } from '../../../../server/src/protocol.ts';
import { describeSearch } from '../../remote/outcome.ts';
import { findInputs, openWorkspace, toInput, type Input } from '../inputs.ts';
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
  if (results.some(({ couldNotRun }) => couldNotRun)) exitWith(CANNOT);
  else if (results.every(({ status }) => status === 'skipped'))
    fail('Every search was skipped, so nothing was tested.');
  if (results.some(({ status }) => status === 'failed' || status === 'invalid')) exitWith(FAULTS_FOUND);
}

async function findCases(paths: string[]): Promise<Case[]> {
  const workspace = openWorkspace();
  const { inputs } = await findInputs(workspace, paths, SIGN_OF_SEARCHES);
  const byPath = new Map(inputs.map((input) => [input.document.path, input]));
  const files = new RelatedFiles();
  // Naming a catalog means its searches, wherever they are kept.
  for (const { document } of inputs.filter(({ name, document }) => paths.includes(name) && document.role === 'catalog'))
    for (const file of await files.searchesOf(document))
      if (!workspace.opened(file.path)) byPath.set(file.path, toInput(file));

  return [...byPath.values()].flatMap((input) => {
    if (input.document.isSettings) return [];
    const problem = whyNoTests(input.document);
    if (problem) fail(`${input.name}: ${problem}`);
    return problem ? [] : listTests(input.document).map((saved) => ({ ...input, saved }));
  });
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
  return { ...skipped(reason), couldNotRun: true };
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
