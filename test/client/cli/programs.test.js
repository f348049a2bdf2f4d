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

test('a program does not get the API key, nor the credentials of a cloud', async () => {
  const folder = withCommand('echo "$ANTHROPIC_API_KEY$AWS_SESSION_TOKEN-" >&2; exit 1');
  expect(
    (await folder.run('list --run', { env: { ANTHROPIC_API_KEY: 'made-up', AWS_SESSION_TOKEN: 'made-up' } })).err,
  ).toContain('exited with 1. -');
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

const MISTYPED = `const tools = [{ name: 'track.parcel', description: 'Track a parcel and tell when it will arrive.',
  inputSchema: { type: 'dict' } }];
console.log(JSON.stringify(tools));`;
const NODE = { command: 'node tools.js', code: '.' };

test.each([
  ['two programs', [NODE, { ...NODE, command: 'node tools.js --all' }]],
  ['a program and a glob', [NODE, 'tools.js']],
])('a definition that %s share is changed once', async (_title, sources) => {
  const folder = project({ 'toolwright.json': { sources }, 'tools.js': MISTYPED });
  await folder.run('check --run --unsafe-fixes');
  expect(folder.read('tools.js')).toBe(MISTYPED.replace('dict', 'object').replace('track.parcel', 'track_parcel'));
});

test('--api-error finds the tool of a program, and is no pass without --run', async () => {
  const folder = withCommand('node tools.js', { 'tools.js': MISTYPED });
  const command = 'check --api-error tools.0.custom.input_schema.type';
  expect(await folder.run(`${command} --run`)).toMatchObject({ code: 1, out: expect.stringMatching(/^tools\.js:2:/) });
  expect(await folder.run(command)).toMatchObject({ code: 2, err: expect.stringContaining('--run') });
});

test('a program that was not run is no pass with unread-code off', async () => {
  const folder = project({ 'toolwright.json': { sources: [NODE], rules: { 'unread-code': 'off' } } });
  expect(await folder.run('check')).toMatchObject({ code: 2, err: expect.stringContaining('--run') });
});

test.each(['check depot', 'check depot/depot.sh', 'list depot/depot.sh depot', 'budget depot'])(
  '"%s" names the code of a program, and so the program',
  async (command) => {
    const folder = project(DEPOT);
    const refused = await folder.run(command);
    expect(refused.out + refused.err).toContain('--run');
    expect(await folder.run(`${command} --run`)).toMatchObject({
      code: 0,
      out: expect.stringContaining('print_label'),
    });
  },
);

test('a broken data file among the code is still reported as such', async () => {
  const folder = withCommand('node tools.js', { 'tools.js': MISTYPED, 'other.json': '{"a": ' });
  expect((await folder.run('check other.json --run')).err).toContain('not valid JSON');
});

test.each([
  ['an OpenAPI file', 'api.yaml', 'operationId: print_label\ndescription: TODO'],
  ['Latin-1', 'Tools.java', Buffer.from('add("print_label", // café\n"TODO")', 'latin1')],
  ['UTF-16', 'Tools.cs', Buffer.from('\ufeffAdd("print_label", // é Да\r\n"TODO")', 'utf16le')],
])('the code may be one file, and %s', async (_title, code, text) => {
  const folder = project({
    'toolwright.json': { sources: [{ command: 'cat tools.txt', code }] },
    'tools.txt': [mcpTool({ name: 'print_label', description: 'TODO' })],
    [code]: text,
  });
  const result = await folder.run('check --run --format json');
  expect(result.json()).toContainEqual(expect.objectContaining({ rule: 'weak-description', file: code, line: 2 }));
  expect(result.code).toBe(0);
});

test('the credentials of a command stay out of messages', async () => {
  const command = `API_TOKEN=made-up-111111 sh -c 'echo $API_TOKEN $DB_PASSWORD $1; exit 1' --token made-up-222222`;
  const { out, err } = await withCommand(command).run('list --run', { env: { DB_PASSWORD: 'made-up-333333' } });
  expect(err).toContain('exited with 1. [secret] [secret] [secret]');
  expect(out + err).not.toContain('made-up');
});

test('settings in a folder that those above exclude still have their program checked', async () => {
  const folder = project({
    'toolwright.json': { exclude: ['inner'] },
    'inner/toolwright.json': { sources: [NODE] },
    'inner/tools.js': MISTYPED,
  });
  expect(await folder.run('check inner --run')).toMatchObject({
    code: 1,
    out: expect.stringContaining('invalid-name'),
  });
});
