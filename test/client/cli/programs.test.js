// Programs as sources, on the command line.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { mcpTool } from '../../../server/src/rules/samples.ts';
import { DEPOT } from '../../support/programs.js';
import { project } from '../../support/project.js';

const SEARCHES = { catalog: '.', searches: [{ query: 'parcel', expect: ['track_parcel'] }] };
const withCommand = (command, files) => project({ 'toolwright.json': { sources: [{ command, code: '.' }] }, ...files });

test.each(['check', 'list', 'test', 'budget .', 'search . --query parcel', 'import .'])(
  '"%s" starts a program only with --run, and says so',
  async (command) => {
    const folder = withCommand('touch ran; cat tools.txt', {
      'tools.txt': [mcpTool()],
      'package.searches.json': SEARCHES,
    });
    const refused = await folder.run(command);
    expect(refused.code).toBe(2);
    expect(refused.out + refused.err).toContain('--run');
    expect(refused.out).not.toContain('unknown-tool-name');
    expect(existsSync(folder.path('ran'))).toBe(false);
    expect((await folder.run(`${command} --run`)).code).toBe(0);
  },
);

test("annotates the line of a server's code, also from another folder", async () => {
  const folder = project(Object.fromEntries(Object.entries(DEPOT).map(([name, text]) => [`servers/${name}`, text])));
  const { out, code } = await folder.run('check --run --format github --max-warnings 0');
  expect(out).toMatch(/^::warning file=servers\/depot\/depot\.sh,line=8,col=21,.*title=weak-description/m);
  expect(code).toBe(1);
  expect((await folder.run('list --run --format json')).json()).toMatchObject([
    { name: 'track_parcel', file: 'servers/depot/depot.sh', line: 4, unknown: [] },
    { name: 'print_label', line: 7 },
  ]);
});

test('a tool that the server no longer has fails its saved search', async () => {
  const folder = project({ ...DEPOT, 'package.searches.json': SEARCHES });
  expect((await folder.run('test --run')).code).toBe(0);
  folder.write('depot/depot.sh', DEPOT['depot/depot.sh'].replace('track_parcel', 'trace_parcel'));
  expect((await folder.run('test --run')).code).toBe(1);
});

test('a fix is written to the code, and the program is asked again', async () => {
  const code = `const tools = [{ name: 'track', description: ['Track a parcel', 'and tell when it will arrive.'].join(' '),
  inputSchema: { type: 'dict' } }];
console.log(JSON.stringify(tools));`;
  const folder = withCommand('node tools.js', { 'tools.js': code });
  expect((await folder.run('check --run')).out).toContain('1 can be fixed');
  expect(await folder.run('check --run --fix')).toMatchObject({
    code: 0,
    out: expect.stringContaining('Nothing found'),
  });
  expect(folder.read('tools.js')).toBe(code.replace('dict', 'object'));
});

test('a fault that cannot be written is not called fixable', async () => {
  const { out } = await withCommand('cat tools.txt', {
    'tools.txt': [{ ...mcpTool(), inputSchema: { type: 'dict' } }],
  }).run('check --run');
  expect(out).toMatch(/^tools\.txt:3:.*\n1 error in 2 files\.\n$/s);
});

test.each([
  ['echo no database >&2; exit 3', 'It exited with 3. no database'],
  ['echo no database; exit 3', 'It exited with 3. no database'],
  ['no-such-program-here', 'It could not be started.'],
  ['yes', 'It printed more than 50 MB.'],
  ['cat tools.txt && rm tools.txt', 'It answered once, and then failed.'],
])('%j fails with its cause', async (command, cause) => {
  const { code, out } = await withCommand(command, { 'tools.txt': [mcpTool()] }).run('check --run');
  expect(out).toContain(cause);
  expect(code).toBe(2);
});

test('a program that fails leaves the other sources checked', async () => {
  const sources = [{ command: 'exit 1' }, 'extra.json', ...DEPOT['toolwright.json'].sources];
  const folder = project({ ...DEPOT, 'toolwright.json': { sources }, 'extra.json': [mcpTool()] });
  const rules = (await folder.run('check --run --format json')).json().map(({ rule }) => rule);
  expect(rules).toEqual(expect.arrayContaining(['unread-code', 'weak-description', 'duplicate-name']));
});

test('a program does not get the API key', async () => {
  const folder = withCommand('echo "$ANTHROPIC_API_KEY-" >&2; exit 1');
  expect((await folder.run('list --run', { env: { ANTHROPIC_API_KEY: 'made-up' } })).err).toContain('exited with 1. -');
});

test('an installed server is placed in its own folder, which git ignores', async () => {
  const folder = project({
    '.git/HEAD': '',
    '.gitignore': 'node_modules',
    'toolwright.json': { sources: [{ mcp: 'sh node_modules/depot/depot.sh', code: 'node_modules/depot' }] },
    'node_modules/depot/depot.sh': DEPOT['depot/depot.sh'],
    'node_modules/depot/a.bin': Buffer.concat([Buffer.from([0, 1, 2, 0xff]), Buffer.from('"print_label" "TODO"')]),
  });
  expect((await folder.run('check --run')).out).toMatch(/^node_modules\/depot\/depot\.sh:8:.*weak-description/m);
});

test('Ctrl+C ends a program that hangs', async () => {
  const folder = withCommand('echo $$ > pid; exec sleep 60');
  const child = folder.start(['check', '--run']);
  await vi.waitFor(() => expect(folder.read('pid')).toMatch(/\n/), { timeout: 20_000 });
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([2, null]);
  expect(() => process.kill(Number(folder.read('pid')), 0)).toThrow('ESRCH');
});
