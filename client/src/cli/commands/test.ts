import { resolve } from 'node:path';
import {
  describeChoiceOfCatalog,
  FILES_WITH_SEARCHES,
  isFolder,
  judgeTest,
  planLiveSearch,
  prepareCatalog,
  searchFilesOf,
  suiteOf,
  type Document,
  type Ranker,
  type Workspace,
} from '../../../../server/src/analysis.ts';
import { SEARCHES_SUFFIX } from '../../../../server/src/shared/files.ts';
import { plural } from '../../../../server/src/shared/prose.ts';
import { scoreTests } from '../../../../server/src/shared/scores.ts';
import { describeSearch } from '../../../../server/src/shared/search.ts';
import { expectationsOf, type SavedTest } from '../../../../server/src/shared/tests.ts';
import { runTests, type TestRunResult } from '../../workflows/run-tests.ts';
import { commandRanker } from '../command-ranker.ts';
import { findInputs, openWorkspace, toInput, type Input, type WorkspaceOptions } from '../inputs.ts';
import { connect, type LiveOptions } from '../live.ts';
import { describeAgreement, TEST_FORMATS } from '../report/tests.ts';
import type { TestResult } from '../report/test-result.ts';
import { CANNOT, exitWith, fail, FAULTS_FOUND, interruption, note, print } from '../terminal.ts';

export interface TestOptions extends WorkspaceOptions, LiveOptions {
  live?: boolean;
  with?: string;
  concurrency: number;
  minRecall?: number;
  format: keyof typeof TEST_FORMATS;
}

interface Case extends Input {
  test: SavedTest;
}

/** A sum of thirds and fifths can fall a hair short of its true value. */
const ROUNDING = 1e-9;

export async function test(paths: string[], options: TestOptions): Promise<void> {
  const workspace = openWorkspace(options);
  const cases = await findCases(workspace, paths);
  if (cases.length === 0) {
    if (!process.exitCode)
      fail(`Found no saved searches. They belong in a "searches" list beside the tools, or in NAME${SEARCHES_SUFFIX}.`);
    return;
  }
  const outcomes = await runCases(workspace, cases, options);
  const results = cases.map(({ name, test: saved }, index): TestResult => ({
    file: name,
    pointer: saved.pointer,
    line: saved.range.start.line + 1,
    search: saved.search,
    ...expectationsOf(saved),
    ...outcomes[index]!,
  }));
  print(TEST_FORMATS[options.format](results));
  if (options.format !== 'text') describeAgreement(results).forEach(note);
  if (results.some(({ couldNotRun }) => couldNotRun)) exitWith(CANNOT);
  else if (results.every(({ status }) => status === 'skipped'))
    fail('Every search was skipped, so nothing was tested.');
  const failures = results.filter(({ status }) => status === 'failed' || status === 'invalid');
  if (options.minRecall !== undefined) holdToRecall(results, failures, options.minRecall);
  else if (failures.length > 0) exitWith(FAULTS_FOUND);
}

/** A missed tool then counts only against the recall. Any other failure still fails the run. */
function holdToRecall(results: readonly TestResult[], failures: readonly TestResult[], minimum: number): void {
  const { searches, recallAt5 } = scoreTests(results);
  const others = failures.filter(({ onlyMissed }) => !onlyMissed).length;
  const isShort = recallAt5 < minimum - ROUNDING;
  if (searches === 0) fail('No search that ran expects a tool, so there is no recall to hold to --min-recall.');
  else note(`recall@5 is ${recallAt5.toFixed(4)}, which ${isShort ? 'is below' : 'meets'} the minimum of ${minimum}.`);
  if (others > 0) note(`${plural(others, 'search', 'searches')} failed for another reason than a missed tool.`);
  if (isShort || others > 0) exitWith(FAULTS_FOUND);
}

async function findCases(workspace: Workspace, paths: string[]): Promise<Case[]> {
  const { inputs } = await findInputs(workspace, paths, FILES_WITH_SEARCHES);
  const byPath = new Map(inputs.map((input) => [input.document.path, input]));
  // Naming a catalog means its searches, wherever they are kept.
  const files = inputs.filter(({ name, document }) => paths.includes(name) && document.role === 'catalog');
  const folders = await Promise.all(paths.filter(isFolder).map((path) => prepareCatalog(workspace, resolve(path))));
  for (const catalog of [
    ...files.map(({ document }) => document.home),
    ...folders.filter((each) => each !== undefined),
  ])
    for (const file of await searchFilesOf(workspace, catalog))
      if (!workspace.opened(file.path)) byPath.set(file.path, toInput(file));

  return [...byPath.values()].flatMap((input) => {
    const { problem, tests = [] } = suiteOf(workspace, input) ?? {};
    if (problem) {
      fail(`${input.name}: ${problem}`);
      return [];
    }
    const catalog = tests.length > 0 ? workspace.catalogOf(input.document) : undefined;
    const choice = catalog && describeChoiceOfCatalog(catalog);
    if (choice) note(`${toInput(catalog).name}: ${choice}`);
    return tests.map((saved) => ({ ...input, test: saved }));
  });
}

async function runCases(workspace: Workspace, cases: readonly Case[], options: TestOptions): Promise<TestRunResult[]> {
  const rankerOf = await chooseRanker(workspace, options);
  // An offline run has nothing to wait for, so Ctrl+C simply ends it.
  const signal = rankerOf ? interruption() : new AbortController().signal;
  let done = 0;
  const outcomes = await runTests(cases, {
    judge: ({ document, test: { id } }, returned) => judgeTest(workspace, document, id, returned),
    rankerFor: rankerOf && (({ document }) => rankerOf(workspace.catalogOf(document)!)),
    isLive: options.live === true,
    concurrency: options.concurrency,
    signal,
    onResult({ test: { search } }, { status }) {
      if (rankerOf) note(`[${++done}/${cases.length}] ${status}${search ? ` ${describeSearch(search)}` : ''}`);
    },
  });
  if (signal.aborted) fail(`Interrupted after ${done} of ${cases.length}.`);
  return outcomes;
}

async function chooseRanker(
  workspace: Workspace,
  options: TestOptions,
): Promise<((catalog: Document) => Ranker) | undefined> {
  const { live, with: command } = options;
  if (!live) return command === undefined ? undefined : (catalog) => commandRanker(command, catalog);
  const api = await connect(options);
  const rankerWith = (await import('../../claude/api-ranker.ts')).apiRankers(api);
  const announced = new Set<string>();
  return (catalog) =>
    rankerWith((search) => {
      const plan = planLiveSearch(workspace, catalog, search, api.target);
      for (const change of 'refused' in plan ? [] : plan.changes.filter((text) => !announced.has(text))) {
        announced.add(change);
        note(change);
      }
      return plan;
    });
}
