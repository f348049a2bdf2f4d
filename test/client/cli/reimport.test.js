import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { mcp } from '../../support/imports.js';
import { project } from '../../support/project.js';
import { LABEL, TRACK, typeScriptServer } from '../../support/servers.js';

const SCAN = mcp('scan', {}, 'Scans the label of a parcel, and tells where it is going.');
const OPEN = mcp('open', {}, 'Opens a parcel, and lists what is inside it.');
const IMPORT = 'import depot.json -o tools.json';

async function imported(files, command = IMPORT) {
  const made = project({ 'depot.json': [SCAN, OPEN], ...files });
  expect((await made.run(command)).code).toBe(0);
  return { ...made, both: () => [made.read('tools.json'), made.read('tools.lock.json')] };
}

test('a stale copy does not stay green', async () => {
  const { run, write, read, both } = await imported();
  expect((await run(`${IMPORT} --check`)).code).toBe(0);
  const before = both();
  write('depot.json', [{ ...SCAN, description: 'TODO' }]);
  const checked = await run(`${IMPORT} --check --prune --format json`);
  expect([checked.code, checked.json(), both()]).toMatchObject([
    1,
    { drift: true, summary: expect.stringContaining('tools.json is out of date. Nothing was written.') },
    before,
  ]);

  expect(await run(IMPORT)).toMatchObject({ code: 1, out: expect.stringMatching(/source: +"TODO"\ngone +open/) });
  expect((await run('check tools.json')).out).toContain('placeholder');
  expect((await run(`${IMPORT} --prune`)).code).toBe(0);
  expect([JSON.parse(read('tools.json')).length, (await run(`${IMPORT} --check`)).code]).toEqual([1, 0]);
});

test('--check names the sources that it was not given', async () => {
  const { run } = await imported({ 'van.json': [mcp('drive')] }, `${IMPORT} van.json`);
  expect((await run(`${IMPORT} --check`)).out).toContain('Not compared: the tools from van.json.');
});

test.each(['--check', '--prune'])('%s needs a catalog', async (flag) => {
  expect(await project({ 'a.json': [SCAN] }).run(`import a.json ${flag}`)).toMatchObject({
    code: 2,
    err: expect.stringContaining('Name it with -o'),
  });
});

test('a source is the same from any folder, and the lock holds no absolute path and no credential', async () => {
  const server = `DEPOT_TOKEN=made-up-secret node ${resolve('test/support/mcp-server.js')} pages made-up-word`;
  const { run, path, root, both } = await imported({ 'sub/x': '' }, [...IMPORT.split(' '), '--mcp', server]);
  const before = both();
  const args = ['import', path('depot.json'), '--mcp', server, '-o', '../tools.json'];
  expect((await run(args, { shell: 'cd sub; "$@"' })).out).toContain('nothing has changed');
  expect(both()).toEqual(before);
  for (const text of [root, resolve(), 'made-up']) expect(before[1]).not.toContain(text);
});

test('the lock is never read as a catalog', async () => {
  const { run, write } = await imported();
  write('other.lock.json', [mcp('no.good')]);
  write('broken.lock.json', '[{"input_schema": {');
  const [walked, globbed, named, listed] = await Promise.all(
    ['check', 'check tools.json tools.lock.json', 'budget other.lock.json', 'list --format json'].map((each) =>
      run(each),
    ),
  );
  expect([walked.code, globbed.code, named.err, listed.json().length]).toEqual([
    0,
    0,
    expect.stringContaining('record of an import'),
    4,
  ]);
  write('toolwright.json', { sources: ['tools.json', '*.lock.json'] });
  expect((await run('budget .')).code).toBe(0);
  expect((await run('import depot.json other.lock.json')).err).toMatch(
    /warning +other.lock.json: .*record of an import/,
  );
});

test("a folder is one source, without the catalog's own files, and a file that fails loses no tool", async () => {
  const command = 'import . -o tools.json --prune';
  const { run, write, path } = await imported({ 'van.json': [mcp('drive')] }, command);
  write('van.json', Buffer.from([0x5b, 0xe9, 0x5d]));
  expect(await run(command)).toMatchObject({ code: 2, out: expect.stringContaining('"drive" could not be compared') });
  rmSync(path('van.json'));
  expect(await run(command)).toMatchObject({ code: 0, out: expect.stringMatching(/Read 2 tools: 1 removed\.\n$/) });
});

test('a tool in code can ask to be loaded, and is pruned once it is deleted, but not while it cannot be read', async () => {
  const always = typeScriptServer(TRACK, LABEL).replace('description:', "_meta: { 'anthropic/alwaysLoad': true }, $&");
  const command = 'import app -o tools.json --prune';
  const { run, write, read } = await imported({ 'app/package.json': {}, 'app/server.ts': always }, command);
  expect(JSON.parse(read('tools.json')).map((tool) => tool.defer_loading)).toEqual([false, undefined]);
  write('app/server.ts', typeScriptServer(TRACK, { ...LABEL, computed: 'load()' }));
  expect((await run(command)).out).toContain('"print_label" could not be compared');
  expect(await run(`${command} --check`)).toMatchObject({
    code: 2,
    err: 'toolwright: 1 tool could not be compared.\n',
  });
  write('app/server.ts', typeScriptServer(TRACK));
  expect((await run(command)).out).toContain('removed  print_label');
});

test('the catalog is not written without its lock', async () => {
  const { run, write, path, both } = await imported();
  const before = both();
  write('depot.json', [SCAN, OPEN, mcp('seal')]);
  chmodSync(path('tools.lock.json'), 0o444);
  expect([(await run(IMPORT)).code, both()]).toEqual([2, before]);
});

test('each catalog has a lock of its own, and an import of nothing leaves no file', async () => {
  const { run, root } = await imported({ 'empty.json': '' });
  await run('import depot.json -o tools.yaml');
  expect((await run('import empty.json -o none.json')).out).toBe('Read no tools. Could not import empty.json.\n');
  expect(readdirSync(root).filter((name) => /^(tools|none)/.test(name))).toEqual([
    'tools.json',
    'tools.lock.json',
    'tools.yaml',
    'tools.yaml.lock.json',
  ]);
});

test('a name cannot pass for a line of the report', async () => {
  const { out } = await project({ 'depot.json': [mcp('a\ngone     b')] }).run(IMPORT);
  expect(out).toContain(String.raw`new      a\ngone`);
});

const bounded = (bound) =>
  `[{"name": "count", "description": "Count the parcels.", "input_schema": {"type": "object", "maximum": ${bound}}}]`;

test.each([
  [
    'a program',
    { 'toolwright.json': { sources: [{ command: 'cat a.txt' }] }, 'a.txt': bounded('9223372036854775807') },
  ],
  ['a listed file', { 'toolwright.json': { sources: ['a.json'] }, 'a.json': bounded('9223372036854775807') }],
  ['code', { 'pyproject.toml': '', 'a.py': `MOST = 9223372036854775807\nTOOLS = ${bounded('MOST')}` }],
])('a large integer keeps its digits from %s', async (_source, files) => {
  expect((await project(files).run('import . --run')).out).toContain('9223372036854775807');
});

test('a large integer that code does not write out is reported as rounded', async () => {
  const files = { 'pyproject.toml': '', 'a.py': `TOOLS = ${bounded('9_223_372_036_854_775_807')}` };
  expect((await project(files).run('import .')).err).toContain('the last digits of 9223372036854776000');
});
