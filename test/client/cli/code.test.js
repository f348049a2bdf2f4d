// The commands on folders of TypeScript and Python.
import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import { project } from '../../support/project.js';
import { LABEL, pythonServer, TRACK, typeScriptServer } from '../../support/servers.js';

const PACKAGE = { 'package.json': {} };
const names = ({ json }) => json().map(({ name }) => name);
const places = ({ json }) => json().map(({ rule, file, line }) => `${rule} ${file}:${line}`);

describe.each([
  ['server.ts', typeScriptServer, 'package.json', '{}'],
  ['server.py', pythonServer, 'pyproject.toml', ''],
])('a package with %s', (file, server, manifest, content) => {
  const files = { [manifest]: content, [`a/${file}`]: server(TRACK), [`b/${file}`]: server(LABEL) };

  test('is one catalog for search and budget, whether its folder or one file is named', async () => {
    const { run } = project(files);
    for (const path of ['.', `a/${file}`]) {
      const { tools } = (await run(`search ${path} --query label --format json`)).json();
      expect(tools.map(({ name }) => name)).toEqual(['print_label']);
      expect((await run(`budget ${path} --format json`)).json()).toMatchObject({ toolCount: 2, deferredCount: 2 });
    }
  });

  test('has saved searches, which fail once a description loses its word', async () => {
    const searches = { catalog: '.', searches: [{ query: 'arrive', expect: ['track_parcel'] }] };
    const { run, write } = project({ ...files, 'package.searches.json': searches });
    expect((await run('test')).code).toBe(0);
    write(`a/${file}`, files[`a/${file}`].replace('arrive', 'come'));
    expect((await run('test')).code).toBe(1);
    expect((await run(`test a/${file}`)).code).toBe(1);
  });

  test('has its findings on the source line, in every format', async () => {
    const text = server({ ...TRACK, description: 'TODO' });
    const line = text.split('\n').findIndex((each) => each.includes('TODO')) + 1;
    const { run } = project({ ...files, [`a/${file}`]: text });
    expect(places(await run('check --format json'))).toContain(`weak-description a/${file}:${line}`);
    expect((await run('check --format github')).out).toContain(`file=a/${file},line=${line},`);
    const { results } = (await run('check --format sarif')).json().runs[0];
    expect(results.find(({ ruleId }) => ruleId === 'weak-description').locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: `a/${file}` },
      region: { startLine: line },
    });
  });

  test('is imported, without the tools that are only partly known', async () => {
    const computed = server({ ...LABEL, description: undefined, computed: 'describe()' });
    const { run, read } = project({ ...files, [`b/${file}`]: computed });
    const { out } = await run('import . -o out.json');
    expect(out).toMatch(/skipped .*"print_label", whose "description" cannot be told/);
    expect(JSON.parse(read('out.json'))).toMatchObject([TRACK]);
  });
});

test('a finding in a constant stands in the file of that constant, once', async () => {
  const { run } = project({
    ...PACKAGE,
    'schemas.ts': `export const byId = {\n  type: 'object',\n  properties: { id: { type: 'str', description: 'The id.' } },\n};`,
    'tools.ts': `import { byId } from './schemas.js';
      export const tools = ${JSON.stringify([TRACK, LABEL]).replaceAll('."}', '.", input_schema: byId }')};`,
  });
  const result = await run('check --format json');
  expect(places(result)).toEqual(['invalid-schema schemas.ts:3']);
  expect(result.code).toBe(1);
});

test('tests, build output, ignored files and inner packages are no part of a package', async () => {
  const other = typeScriptServer(LABEL);
  const { run } = project({
    ...PACKAGE,
    '.gitignore': 'generated',
    'src/server.ts': typeScriptServer(TRACK),
    'src/server.test.ts': other,
    'test/fake.ts': other,
    'dist/server.js': other,
    'generated/server.ts': other,
    'node_modules/x/server.js': other,
    'inner/package.json': {},
    'inner/server.ts': other,
  });
  expect((await run('budget . --format json')).json().toolCount).toBe(1);
  expect((await run('list --format json')).json().map(({ file }) => file)).toEqual([
    'inner/server.ts',
    'src/server.ts',
  ]);
});

test('a folder stands for its only catalog, and is refused with none or several', async () => {
  const { run } = project({
    'one/deep/tools.json': [tool()],
    'two/a/package.json': {},
    'two/a/server.ts': typeScriptServer(TRACK),
    'two/b/pyproject.toml': '',
    'two/b/server.py': pythonServer(LABEL),
    'none/index.ts': 'export const a = 1;',
  });
  expect((await run('budget one --format json')).json().toolCount).toBe(1);
  expect(await run('budget two')).toMatchObject({ code: 2, err: expect.stringContaining('several catalogs: a and b') });
  expect(await run('budget none')).toMatchObject({ code: 2, err: expect.stringContaining('holds no catalog') });
  expect(await run('check none/index.ts')).toMatchObject({ code: 2, err: expect.stringContaining('none/index.ts') });
});

describe('sources', () => {
  const files = {
    'src/tools/track.ts': typeScriptServer(TRACK),
    'src/old.ts': typeScriptServer({ ...LABEL, name: 'old_label' }),
    'scripts/label.py': pythonServer(LABEL),
    'extra.json': [
      BM25,
      tool({ ...DEFERRED, name: 'weigh_parcel', description: 'Weigh a parcel on the scales at the depot, in grams.' }),
    ],
    'unlisted.json': [tool({ name: 'not.checked' })],
  };
  const sources = ['src/tools/**/*.ts', 'scripts/label.py', 'extra.json'];

  test('join code and data, and leave all else out', async () => {
    const { run } = project({ ...files, 'toolwright.json': { sources } });
    expect(names(await run('list --format json'))).toEqual([BM25.name, 'weigh_parcel', 'print_label', 'track_parcel']);
    const { tools } = (await run('search . --query parcel --format json')).json();
    expect(tools.map(({ name }) => name).sort()).toEqual(['track_parcel', 'weigh_parcel']);
    expect(await run('check --format json')).toMatchObject({ code: 0, out: '[]\n' });
  });

  test('have a fault in a data file fixed there', async () => {
    const extra = [
      tool({ name: 'weigh_parcel', input_schema: { type: 'object', properties: { a: { type: 'int' } } } }),
    ];
    const { run, read } = project({ ...files, 'extra.json': extra, 'toolwright.json': { sources } });
    expect(places(await run('check --format json')).join()).toContain('invalid-schema extra.json:');
    expect((await run('check --fix')).code).toBe(0);
    expect(read('extra.json')).toContain('"integer"');
  });

  test.each(['check', 'list', 'budget .'])('that match nothing fail %s', async (command) => {
    const { run } = project({ ...files, 'toolwright.json': { sources: [...sources, 'lib/*.ts'] } });
    const { code, out, err } = await run(command);
    expect(code).toBe(2);
    expect(out + err).toContain('"lib/*.ts" matches no file');
  });

  test('that all match nothing are no all-clear', async () => {
    const { code, out, err } = await project({ 'toolwright.json': { sources: ['lib/*.ts'] } }).run('check');
    expect(code).toBe(2);
    expect(out + err).toContain('"lib/*.ts" matches no file');
  });

  test('that do not parse fail the check', async () => {
    const { run } = project({ ...files, 'extra.json': '{"tools": {"input_schema": ', 'toolwright.json': { sources } });
    expect((await run('check')).code).not.toBe(0);
    expect((await run('search . --query parcel')).code).toBe(2);
  });
});

test('code in UTF-16 without a byte order mark is reported, not passed over', async () => {
  const files = {
    'package.json': {},
    'a.ts': typeScriptServer(TRACK),
    'b.ts': Buffer.from(typeScriptServer(LABEL), 'utf16le'),
  };
  expect(await project(files).run('check')).toMatchObject({
    code: 2,
    err: expect.stringMatching(/b\.ts.*byte order mark/),
  });
});
