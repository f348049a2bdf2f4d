import pMap from 'p-map';
import * as vscode from 'vscode';
import type { SavedTest, TestOutcome } from '../../../server/src/protocol.ts';
import { describeSearch } from '../remote/outcome.ts';
import type { Services } from './services.ts';

export interface TestCase {
  item: vscode.TestItem;
  uri: string;
  saved: SavedTest;
}

const LIVE_CONCURRENCY = 4;

export async function runOffline(
  { server }: Services,
  cases: readonly TestCase[],
  run: vscode.TestRun,
  signal: AbortSignal,
): Promise<void> {
  for (const test of cases) {
    if (signal.aborted) return;
    record(run, test, await server.request('toolwright/runTest', { uri: test.uri, pointer: test.saved.pointer }));
  }
}

export async function runLive(
  { server, account }: Services,
  cases: readonly TestCase[],
  run: vscode.TestRun,
  signal: AbortSignal,
): Promise<void> {
  let api = await account.connect();
  if (api === 'no-key' && (await account.setKey())) api = await account.connect();
  if (typeof api === 'string') return;
  const runSearch = (await import('../remote/live-tests.ts')).runLiveTests(api);
  for (const { item } of cases) run.enqueued(item);

  const runOne = async (test: TestCase): Promise<void> => {
    const {
      item,
      uri,
      saved: { pointer, search },
    } = test;
    if (signal.aborted) return;
    run.started(item);
    const offline = await server.request('toolwright/runTest', { uri, pointer });
    const catalog = await server.request('toolwright/catalogOf', { uri });
    if (!search || !catalog || offline?.status === 'invalid') return record(run, test, offline);
    const plan = (await server.request('toolwright/livePlan', { uri: catalog.uri, search })) ?? {
      refused: 'Its catalog cannot be read.',
    };
    const ran = 'refused' in plan ? plan : await runSearch(plan, search, signal);
    if ('refused' in ran)
      return signal.aborted ? run.skipped(item) : run.errored(item, new vscode.TestMessage(ran.refused));
    for (const { search: written, returned = [] } of ran.searches)
      log(run, item, `Claude's ${describeSearch(written)} returned ${returned.join(', ') || 'nothing'}.`);
    if (ran.chosen) log(run, item, `It then chose ${ran.chosen}, which was not run.`);
    record(run, test, await server.request('toolwright/runTest', { uri, pointer, returned: ran.returned }));
  };
  await pMap(cases, runOne, { concurrency: LIVE_CONCURRENCY });
}

function record(run: vscode.TestRun, { item }: TestCase, outcome: TestOutcome | null): void {
  const { status, reasons, returned } = outcome ?? { status: 'invalid', reasons: ['The file is gone.'], returned: [] };
  const location = item.uri && item.range && new vscode.Location(item.uri, item.range);
  const messages = reasons.map((reason) => Object.assign(new vscode.TestMessage(reason), { location }));
  log(run, item, `${status} ${item.label}: ${reasons.join(' ') || returned.join(', ') || 'nothing returned'}`);
  if (status === 'passed') run.passed(item);
  else if (status === 'skipped' && !outcome?.couldNotRun) run.skipped(item);
  else run[status === 'failed' ? 'failed' : 'errored'](item, messages);
}

/** The output is a terminal. */
function log(run: vscode.TestRun, item: vscode.TestItem, line: string): void {
  run.appendOutput(`${line.replace(/\p{Cc}/gu, ' ')}\r\n`, undefined, item);
}
