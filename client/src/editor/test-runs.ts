import * as vscode from 'vscode';
import type { Ranker } from '../../../server/src/search/ranker.ts';
import type { SavedTest } from '../../../server/src/shared/tests.ts';
import type { Api } from '../claude/api.ts';
import { describeSteps } from '../claude/outcome.ts';
import { describeRetry } from '../claude/retry.ts';
import { runTests, type TestRunResult } from '../workflows/run-tests.ts';
import { withLiveProgress } from './live-progress.ts';
import type { Services } from './services.ts';
import type { ShownSuite } from './test-items.ts';

interface EditorRun {
  suites: readonly ShownSuite[];
  request: vscode.TestRunRequest;
  run: vscode.TestRun;
  isLive: boolean;
  signal: AbortSignal;
}

interface Case {
  item: vscode.TestItem;
  uri: string;
  test: SavedTest;
}

const CONCURRENCY = 4;

export async function runInEditor(
  services: Services,
  { suites, request, run, isLive, signal }: EditorRun,
): Promise<void> {
  const api = isLive ? await services.account.connectAskingForKey() : undefined;
  if (isLive && !api) return;
  const rankerFor = api && (await rankersOn(api, services));
  const isChosen = chooser(request);
  const cases = suites.flatMap(({ item: file, uri, problem, tests }): Case[] => {
    if (!problem)
      return tests
        .map((test) => ({ item: file.children.get(test.id)!, uri, test }))
        .filter(({ item }) => isChosen(item));
    const children = [...file.children].map(([, item]) => item);
    for (const item of (children.length > 0 ? children : [file]).filter(isChosen))
      record(run, item, { status: 'invalid', returned: [], reasons: [problem] });
    return [];
  });

  for (const { item } of cases) run.enqueued(item);
  const runAll = async (until: AbortSignal, onDone?: () => void): Promise<void> => {
    await runTests(cases, {
      judge: ({ uri, test: { id } }, returned) =>
        services.server.request('toolwright/judgeTest', { uri, id, returned }),
      rankerFor,
      isLive,
      concurrency: CONCURRENCY,
      signal: until,
      onStart: ({ item }) => run.started(item),
      onResult({ item }, result) {
        record(run, item, result);
        onDone?.();
      },
    });
  };
  if (!api) return runAll(signal);
  api.onRetry = (retry) => log(run, undefined, describeRetry(retry));
  const job = { title: 'Running live', total: cases.length, unit: 'searches' };
  await withLiveProgress(api, job, (cancelled, onDone) => runAll(AbortSignal.any([signal, cancelled]), onDone));
}

/** By ids, since the items may have been made anew since the request. */
function chooser({ include, exclude = [] }: vscode.TestRunRequest): (item: vscode.TestItem) => boolean {
  const keyOf = ({ id, uri }: vscode.TestItem): string => `${uri?.toString()} ${id}`;
  const [included, excluded] = [include && new Set(include.map(keyOf)), new Set(exclude.map(keyOf))];
  const isIn = (keys: Set<string>, item: vscode.TestItem): boolean =>
    keys.has(keyOf(item)) || keys.has(keyOf(item.parent ?? item));
  return (item) => (!included || isIn(included, item)) && !isIn(excluded, item);
}

async function rankersOn(api: Api, { server }: Services): Promise<(testCase: Case) => Ranker> {
  const rankerWith = (await import('../claude/api-ranker.ts')).apiRankers(api);
  return ({ uri }) =>
    rankerWith(async (search) => {
      const catalog = await server.request('toolwright/catalogOf', { uri });
      const plan = catalog && (await server.request('toolwright/livePlan', { ...catalog, search, target: api.target }));
      return plan ?? { refused: 'Its catalog cannot be read.' };
    });
}

function record(run: vscode.TestRun, item: vscode.TestItem, result: TestRunResult): void {
  const { status, reasons, returned, loaded = [], couldNotRun } = result;
  for (const step of describeSteps(result)) log(run, item, step);
  for (const name of loaded) log(run, item, `${name} is loaded, so it counts as found.`);
  log(run, item, `${status} ${item.label}: ${reasons.join(' ') || returned.join(', ') || 'nothing returned'}`);

  const location = item.uri && item.range && new vscode.Location(item.uri, item.range);
  const messages = reasons.map((reason) => Object.assign(new vscode.TestMessage(reason), { location }));
  if (status === 'passed') run.passed(item);
  else if (status === 'skipped' && !couldNotRun) run.skipped(item);
  else run[status === 'failed' ? 'failed' : 'errored'](item, messages);
}

/** The output is a terminal. */
function log(run: vscode.TestRun, item: vscode.TestItem | undefined, line: string): void {
  run.appendOutput(`${line.replace(/\p{Cc}/gu, ' ')}\r\n`, undefined, item);
}
