// The measures that have a target, each against its yardstick in the same run.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import MiniSearch from 'minisearch';
import { visitFields } from '../../server/src/search/fields.ts';
import type { JsonObject } from '../../server/src/shared/json.ts';
import { pretty, TOOLS_SCHEMA, withSearch } from './catalog.ts';
import { EditorSession, type SERVERS } from './editor-session.ts';
import { CLI, compare, median, percentile, printHeading, repeat, timed, timeProcess } from './measure.ts';
import { Typist } from './typist.ts';

const QUERIES = [
  'create an issue in a project',
  'send a message to a user',
  'list the files of a build',
  'search payment reports by date',
  'get user order details',
];
const PATTERNS = [
  'weather',
  'get_.*_data',
  '(create|update).*issue',
  '\\bid\\b',
  '.*invoice.*',
  '^slack_',
  'database.*query|query.*database',
];
const SPECTRAL = '.cache/spectral/node_modules/@stoplight/spectral-cli/dist/index.js';

const PYTHON_SEARCH = `
import json, re, sys, time
patterns, tools = json.load(sys.stdin)
def run(pattern):
    start = time.perf_counter()
    search = re.compile(pattern, re.I).search
    [fields for fields in tools if any(map(search, fields))]
    return 1000 * (time.perf_counter() - start)
print(json.dumps([min(run(pattern) for _ in range(3)) for pattern in patterns]))`;

export async function measureTargets(tools: readonly JsonObject[], folder: string): Promise<void> {
  printHeading('Measure', 'Toolwright', 'Yardstick', 'Result', 'Target', '');
  for (const [size, editTarget] of [
    [100, 3],
    [1000, 10],
    [10_000, 25],
  ] as const) {
    const text = pretty(withSearch(tools.slice(0, size)));
    const label = `${size.toLocaleString('en')} tools`;
    if (size > 100)
      compare(
        `Open, ${label}`,
        await timeOpening('toolwright', text),
        'JSON server',
        await timeOpening('baseline', text),
        2,
      );

    const [baseline, ours] = [
      await new EditorSession('baseline').initialize(),
      await new EditorSession('toolwright').initialize(),
    ];
    await baseline.open(text);
    const baselineEdit = await timeEdits(new Typist(baseline), size === 10_000 ? 20 : 100);
    const baselineMemory = await baseline.stop();
    await Promise.all([ours.open(text), Promise.race([ours.refreshed(), sleep(5000)])]);
    const typist = new Typist(ours);
    const edit = await timeEdits(typist, 100);
    compare(`Edit, ${label}, median`, edit, 'JSON server', baselineEdit, editTarget);
    if (size === 10_000) await measureRequests(ours, typist, tools, edit, baselineEdit);
    const memory = await ours.stop();
    if (size === 10_000) compare('Peak memory, index built', memory, 'JSON server', baselineMemory, 2.5, 'MB');
  }
  await measureCommandLine(tools, folder);
}

async function timeOpening(server: keyof typeof SERVERS, text: string): Promise<number> {
  const times = await repeat(5, async () => {
    const session = await new EditorSession(server).initialize();
    return timed(() => session.open(text)).finally(() => session.stop());
  });
  return median(times);
}

async function timeEdits(typist: Typist, edits: number): Promise<number> {
  return median(await repeat(edits, () => typist.timeEdit()));
}

async function measureRequests(
  session: EditorSession,
  typist: Typist,
  tools: readonly JsonObject[],
  edit: number,
  baselineEdit: number,
): Promise<void> {
  // The slow rules start 150 ms after an edit, and run for longer than the longest of these pauses.
  const busy = await repeat(100, (round) => sleep(160 + 2 * round).then(() => typist.timeEdit()));
  compare(
    'Edit while the findability rules run, 95th percentile',
    percentile(busy, 0.95),
    'JSON server median',
    baselineEdit,
    10,
  );

  const afterEdit = (rounds: number, method: string, params: (round: number) => object): Promise<number> =>
    repeat(rounds, (round) => timed(() => (typist.type(), session.request(method, params(round))))).then(median);
  for (const feature of ['completion', 'hover', 'codeAction', 'codeLens']) {
    const params = (): object => {
      const range = session.buffer.rangeOf({ start: typist.offset, end: typist.offset });
      return {
        position: feature === 'completion' ? { line: range.start.line, character: 6 } : range.start,
        range,
        context: { diagnostics: [] },
      };
    };
    compare(
      `\`${feature}\` after an edit`,
      await afterEdit(40, `textDocument/${feature}`, params),
      'our edit',
      edit,
      0.5,
    );
  }

  const fields = tools.map((tool) => {
    const texts: string[] = [];
    visitFields(tool, (text, kind) => kind !== 'schema' && texts.push(text));
    return texts;
  });
  const miniSearch = new MiniSearch({ fields: ['text'] });
  miniSearch.addAll(fields.map((texts, id) => ({ id, text: texts.join(' ') })));
  const query = (round: number): string => QUERIES[round % QUERIES.length]!;
  const ourQuery = await afterEdit(100, 'toolwright/preview', (round) => ({
    search: { mode: 'bm25', text: query(round) },
  }));
  compare(
    'BM25 preview after an edit',
    ourQuery,
    'MiniSearch',
    median(await repeat(100, (round) => timed(() => miniSearch.search(query(round))))),
    5,
  );

  const python = JSON.parse(
    execFileSync('python3', ['-c', PYTHON_SEARCH], { input: JSON.stringify([PATTERNS, fields]), encoding: 'utf8' }),
  ) as number[];
  const ours = await repeat(PATTERNS.length, (index) =>
    afterEdit(6, 'toolwright/preview', () => ({ search: { mode: 'regex', text: PATTERNS[index] } })),
  );
  const ratios = ours.map((time, index) => time / python[index]!);
  const worst = ratios.indexOf(Math.max(...ratios));
  compare(`Regex preview, median of ${PATTERNS.length} patterns`, median(ours), 'Python', median(python), 1);
  compare(
    `Regex preview, the worst of them (\`${PATTERNS[worst]!.replaceAll('|', '\\|')}\`)`,
    ours[worst]!,
    'Python',
    python[worst]!,
    1,
  );
}

async function measureCommandLine(tools: readonly JsonObject[], folder: string): Promise<void> {
  const [large, small, ruleset] = ['large.json', 'small.json', 'ruleset.json'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(large, pretty(withSearch(tools)));
  writeFileSync(small, pretty(withSearch(tools.slice(0, 10))));
  writeFileSync(
    ruleset,
    pretty({
      rules: {
        tools: {
          given: '$',
          resolved: false,
          // oxlint-disable-next-line unicorn/no-thenable -- Spectral's name for it
          then: { function: 'schema', functionOptions: { schema: TOOLS_SCHEMA, allErrors: true } },
        },
      },
    }),
  );
  if (!existsSync(SPECTRAL))
    execSync('npm install --silent --ignore-scripts --prefix .cache/spectral @stoplight/spectral-cli@6.15.1');

  const time = (rounds: number, ...args: string[]): Promise<number> =>
    repeat(rounds, () => timeProcess(...args)).then(median);
  compare(
    '`check`, 10,000 tools',
    await time(5, CLI, 'check', large),
    'Spectral',
    await time(3, SPECTRAL, 'lint', '--ruleset', ruleset, large),
    3,
  );
  compare('`check`, 10 tools', await time(21, CLI, 'check', small), 'bare `node`', await time(21, '-e', ''), 1 / 3);
}
