import * as vscode from 'vscode';
import type { Ranker } from '../../../server/src/search/ranker.ts';
import type { SavedTest } from '../../../server/src/shared/tests.ts';
import { describeSteps } from '../claude/outcome.ts';
import { runTests, type TestRunResult } from '../workflows/run-tests.ts';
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
  const rankerFor = isLive ? await connectRankers(services) : undefined;
  if (isLive && !rankerFor) return;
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
  await runTests(cases, {
    judge: ({ uri, test: { id } }, returned) => services.server.request('toolwright/judgeTest', { uri, id, returned }),
    rankerFor,
    isLive,
    concurrency: CONCURRENCY,
    signal,
    onStart: ({ item }) => run.started(item),
    onResult: ({ item }, result) => record(run, item, result),
  });
}

/** By ids, since the items may have been made anew since the request. */
function chooser({ include, exclude = [] }: vscode.TestRunRequest): (item: vscode.TestItem) => boolean {
  const keyOf = ({ id, uri }: vscode.TestItem): string => `${uri?.toString()} ${id}`;
  const [included, excluded] = [include && new Set(include.map(keyOf)), new Set(exclude.map(keyOf))];
  const isIn = (keys: Set<string>, item: vscode.TestItem): boolean =>
    keys.has(keyOf(item)) || keys.has(keyOf(item.parent ?? item));
  return (item) => (!included || isIn(included, item)) && !isIn(excluded, item);
}

/** Nothing if the user gives no key, or no consent. */
async function connectRankers({ server, account }: Services): Promise<((testCase: Case) => Ranker) | undefined> {
  const api = await account.connectAskingForKey();
  if (!api) return undefined;
  const rankerWith = (await import('../claude/api-ranker.ts')).apiRankers(api);
  return ({ uri }) =>
    rankerWith(async (search) => {
      const catalog = await server.request('toolwright/catalogOf', { uri });
      const plan = catalog && (await server.request('toolwright/livePlan', { ...catalog, search }));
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
function log(run: vscode.TestRun, item: vscode.TestItem, line: string): void {
  run.appendOutput(`${line.replace(/\p{Cc}/gu, ' ')}\r\n`, undefined, item);
}
