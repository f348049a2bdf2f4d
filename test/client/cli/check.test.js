import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, manyTools, tool, toolWith } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { startMessagesApi } from '../../support/messages-api.js';
import { example, project } from '../../support/project.js';

const FAULTY = [toolWith({ days: { type: 'int', description: 'Für wie lange 🚀' } })];

test('prints each finding with its source line, and exits 1', async () => {
  const { code, out } = await project({ 'a.json': FAULTY }).run('check a.json');
  expect(code).toBe(1);
  expect(out).toMatch(
    /^a\.json:9:19 error .*\[invalid-schema]\n {4}9 \| {11}"type": "int",\n {6}\| {19}\^{5}\n\n1 error in 1 file\. 1 can be fixed/,
  );
});

test('has formats for programs and for CI', async () => {
  const { run } = project({ 'a b.json': FAULTY });
  const format = async (name) => run(['check', 'a b.json', '--format', name]);
  expect((await format('json')).json()).toMatchObject([
    {
      file: 'a b.json',
      rule: 'invalid-schema',
      severity: 'error',
      pointer: '/0/input_schema/properties/days/type',
      line: 9,
      column: 19,
    },
  ]);
  expect((await format('github')).out).toMatch(
    /^::error file=a b.json,line=9,col=19,endLine=9,endColumn=24,title=invalid-schema::The argument/,
  );
  expect((await format('sarif')).json().runs[0].results).toMatchObject([
    { ruleId: 'invalid-schema', locations: [{ physicalLocation: { artifactLocation: { uri: 'a%20b.json' } } }] },
  ]);
});

test('the examples are sound, and the faulty one shows the four main rules', async () => {
  const { run } = project(
    Object.fromEntries(
      ['tools.json', 'tools.searches.json', 'toolwright.json', 'faulty.json'].map((name) => [name, example(name)]),
    ),
  );
  expect((await run('check tools.json tools.searches.json')).out).toBe('Nothing found in 3 files.\n');
  const rules = (await run('check faulty.json --format json')).json().map(({ rule }) => rule);
  expect(rules).toEqual(
    expect.arrayContaining(['all-tools-deferred', 'deferred-cache-control', 'search-too-long', 'weak-description']),
  );
});

test('walks folders, leaving out what is ignored, excluded or unrelated', async () => {
  const files = {
    '.gitignore': 'built/',
    'toolwright.json': { exclude: ['old'], rulez: {} },
    'package.json': { name: 'x' },
    'broken.json': '{',
  };
  const { run } = project({
    ...files,
    'deep/a.jsonc': FAULTY,
    'built/a.json': FAULTY,
    'old/a.json': FAULTY,
    'node_modules/x/a.json': FAULTY,
  });
  const found = (await run('check --format json'))
    .json()
    .map(({ file, rule }) => `${file.replaceAll('\\', '/')} ${rule}`);
  expect(found).toEqual(['deep/a.jsonc invalid-schema', 'toolwright.json invalid-settings']);
});

test('--max-warnings turns warnings into a failure', async () => {
  const { run } = project({ 'a.json': [tool({ description: '' })] });
  expect([(await run('check --max-warnings 1')).code, (await run('check --max-warnings 0')).code]).toEqual([0, 1]);
});

test('--api-error shows only the finding that a 400 is about', async () => {
  const { run } = project({ 'a.json': [tool({ name: 'a.b' }), ...FAULTY] });
  expect(
    (await run(['check', 'a.json', '--api-error', 'tools.1.custom.input_schema: invalid', '--format', 'json'])).json(),
  ).toMatchObject([{ rule: 'invalid-schema' }]);
});

describe('--fix', () => {
  const text = `// note\r\n${toText(FAULTY).replaceAll('\n', '\r\n')}`;

  test.each([
    ['UTF-8', (content) => Buffer.from(content)],
    ['UTF-8 with a BOM', (content) => Buffer.from(`\ufeff${content}`)],
    ['UTF-16 LE', (content) => Buffer.from(`\ufeff${content}`, 'utf16le')],
    ['UTF-16 BE', (content) => Buffer.from(`\ufeff${content}`, 'utf16le').swap16()],
  ])('changes only the fault in %s', async (_name, encode) => {
    const { run, path } = project({ 'a.json': encode(text) });
    expect((await run('check a.json --fix')).code).toBe(0);
    expect(readFileSync(path('a.json'))).toEqual(encode(text.replace('"int"', '"integer"')));
  });

  test('leaves a file whose bytes it could not write back', async () => {
    const bytes = Buffer.from(text.replace('🚀', ''), 'latin1');
    const { run, path } = project({ 'a.json': bytes });
    expect(await run('check a.json --fix')).toMatchObject({
      code: 2,
      err: expect.stringContaining('Save it as UTF-8'),
    });
    expect(readFileSync(path('a.json'))).toEqual(bytes);
  });

  test('filters standard input', async () => {
    expect((await project().run('check - --fix', { input: text })).out).toBe(text.replace('"int"', '"integer"'));
  });

  test('renames only with --unsafe-fixes', async () => {
    const { run, read } = project({ 'a.json': [tool({ name: 'track.parcel' })] });
    expect([
      (await run('check --fix')).code,
      (await run('check --fix --unsafe-fixes')).code,
      JSON.parse(read('a.json')),
    ]).toEqual([1, 0, [tool()]]);
  });
});

test.each([
  ['check missing.json', 'no such file'],
  ['check package.json', 'holds no catalog'],
  ['check broken.json', 'line 1, column 7'],
  ['check --platform moon', 'Allowed choices'],
  ['search a.json', 'Give one of'],
  ['search a.json --pattern (', 'missing ), unterminated subpattern at position 0'],
  ['search a.json --query x --limit 0', 'from 1 to 10000'],
  ['search a.json --query x --live', 'ANTHROPIC_API_KEY'],
  ['test a.json', 'no saved searches'],
  ['nonsense', 'unknown command'],
])('"%s" exits 2 and says why', async (command, reason) => {
  const { code, out, err } = await project({
    'a.json': [tool()],
    'package.json': { name: 'x' },
    'broken.json': '{"a": }',
  }).run(command);
  expect([code, out, err]).toEqual([2, '', expect.stringContaining(reason)]);
});

test('a $ref is never fetched', async () => {
  const server = await startMessagesApi();
  const { out } = await project({
    'a.json': [toolWith({ a: { $ref: `${server.url}/schema` } }, {}, { input_examples: [{ a: 1 }] })],
  }).run('check');
  server.close();
  expect([out.includes('dangling-ref'), server.requests]).toEqual([true, []]);
});

test.each([
  'check',
  'check --format github',
  'check --format json',
  'search a.json --pattern . --explain',
  'budget a.json',
  'test',
  'test --format junit',
  'import a.json -o b.json',
])('"%s" prints terminal escapes and workflow commands as text', async (command) => {
  const hostile = '::error::x\u001b[2J\u009b\n::warning::y ##[error]z \u202e</testcase>';
  const { run } = project({
    'a.json': {
      tools: [BM25, tool({ name: hostile, description: hostile, ...DEFERRED })],
      searches: [{ query: hostile, expect: [] }],
    },
  });
  const { out, err } = await run(command);
  expect(out).toContain('error::x');
  expect((out + err).replaceAll('\n', ' ')).not.toMatch(/[\p{Cc}\u202e]|##\[/u);
  expect(out + err).not.toMatch(/^\s*::(error|warning)::/m);
});

test('colours only when asked or on a terminal, and never with NO_COLOR', async () => {
  const { run } = project({ 'a.json': FAULTY });
  const isColoured = async (env) => (await run('check', { env })).out.includes('\u001b[');
  expect([
    await isColoured({}),
    await isColoured({ CI: 'true' }),
    await isColoured({ FORCE_COLOR: '1' }),
    await isColoured({ FORCE_COLOR: '1', NO_COLOR: '1' }),
  ]).toEqual([false, false, true, false]);
});

test('survives a closed pipe, with its exit code', async () => {
  const child = project({ 'a.json': manyTools(2000, { owner: 'ops' }) }).start(['check']);
  child.stdout.destroy();
  const complaints = [];
  child.stderr.on('data', (data) => complaints.push(String(data)));
  expect([await new Promise((resolve) => child.on('close', resolve)), complaints]).toEqual([1, []]);
});

test.each(['check', 'search', 'test', 'budget', 'defer', 'import', 'logs', 'lsp'])(
  '%s has help with an example',
  async (command) => {
    expect(await project().run([command, '--help'])).toMatchObject({
      code: 0,
      out: expect.stringMatching(new RegExp(`Examples?:\\n  toolwright ${command}`)),
    });
  },
);
