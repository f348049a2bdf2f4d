// The one runner of saved searches, for the editor and the command line.
import pMap from 'p-map';
import { outcomeWithout, type Ranked, type Ranker } from '../../../server/src/search/ranker.ts';
import type { SavedTest, TestOutcome } from '../../../server/src/shared/tests.ts';

export interface TestRunResult extends TestOutcome, Pick<Ranked, 'searches' | 'called'> {
  /** After a live run: what the offline model predicted, if it could. */
  offline?: string[] | undefined;
}

export interface TestRun<Case> {
  /** Judges what was `returned`, or else the offline result. */
  judge: (testCase: Case, returned?: string[]) => TestOutcome | Promise<TestOutcome>;
  /** Without one, the offline result counts. */
  rankerFor?: ((testCase: Case) => Ranker) | undefined;
  /** Whether results are compared with the offline prediction. */
  isLive: boolean;
  concurrency: number;
  signal: AbortSignal;
  onStart?: (testCase: Case) => void;
  /** Not called for a test that the `signal` cut off. */
  onResult?: (testCase: Case, result: TestRunResult) => void;
}

const INTERRUPTED: TestRunResult = { status: 'skipped', returned: [], reasons: ['The run was interrupted.'] };

export function runTests<Case extends { test: SavedTest }>(
  cases: readonly Case[],
  run: TestRun<Case>,
): Promise<TestRunResult[]> {
  const runAndReport = async (testCase: Case): Promise<TestRunResult> => {
    if (run.signal.aborted) return INTERRUPTED;
    run.onStart?.(testCase);
    const result = await runOne(testCase, run);
    if (result !== INTERRUPTED) run.onResult?.(testCase, result);
    return result;
  };
  return pMap(cases, runAndReport, { concurrency: Math.max(1, run.concurrency) });
}

async function runOne<Case extends { test: SavedTest }>(
  testCase: Case,
  { judge, rankerFor, isLive, signal }: TestRun<Case>,
): Promise<TestRunResult> {
  const { search } = testCase.test;
  const offline = await judge(testCase);
  if (!rankerFor || !search || offline.status === 'invalid') return offline;

  const answer = await rankerFor(testCase).rank(search, signal);
  if ('status' in answer) return signal.aborted ? INTERRUPTED : outcomeWithout(answer);
  const outcome = await judge(testCase, answer.returned);
  if (search.mode === 'task') return { ...outcome, searches: answer.searches, called: answer.called };
  const wasPredicted = offline.status !== 'skipped' || offline.returned.length > 0;
  return isLive && wasPredicted ? { ...outcome, offline: offline.returned } : outcome;
}
