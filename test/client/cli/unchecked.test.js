// Exit code 0 means that everything was checked.
import { chmodSync, symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { project } from '../../support/project.js';

const TOOLS = [BM25, tool(DEFERRED)];
const TEXT = toText({ tools: TOOLS });
const PASSING = { query: 'parcel', expect: ['track_parcel'] };
const FAILING = { query: 'shipment', expect: ['track_parcel'] };
const searchesOf = (catalog, ...searches) => ({ catalog, searches });
const OVER_LIMIT = 51 * 2 ** 20;

describe('check on a folder', () => {
  async function expectFailure({ run }, cause, options) {
    const { code, out, err } = await run('check .', options);
    expect([code, out, err]).toEqual([
      2,
      expect.stringContaining('but 1 more could not be read'),
      expect.stringMatching(cause),
    ]);
  }

  test.each([
    ['a merge conflict', `<<<<<<< HEAD\n${TEXT}\n=======\n${TEXT}\n>>>>>>> main\n`, /line 1, .*merge conflict/],
    ['a stray first character', `x${TEXT}`, /line 1, column 1/],
    ['a lost brace', TEXT.slice(1), /not valid JSON/],
    ['a Markdown fence', `\`\`\`json\n${TEXT}\n\`\`\`\n`, /Markdown fence/],
    ["Python's quotes", TEXT.replaceAll('"', "'"), /straight double quotes/],
    ['UTF-16 without a mark', Buffer.from(TEXT, 'utf16le'), /UTF-16 without/],
    [
      'a fence around flat functions',
      '```\n[{"name": "a", "parameters": {"title": "A", "type": "object"}}]',
      /Markdown fence/,
    ],
  ])('fails on a catalog with %s', (_fault, content, cause) =>
    expectFailure(project({ 'a.json': TOOLS, 'b.json': content }), new RegExp(`b\\.json: .*${cause.source}`)),
  );

  test('fails on a catalog over the limit', () => {
    const folder = project({ 'a.json': TOOLS, 'b.json': TEXT });
    truncateSync(folder.path('b.json'), OVER_LIMIT);
    return expectFailure(folder, /b\.json: .*50 MB/);
  });

  describe.skipIf(process.platform === 'win32')('fails on what it may not read:', () => {
    test.each(['sub', 'sub/b.json'])('%s', async (locked) => {
      const folder = project({ 'a.json': TOOLS, 'sub/b.json': TOOLS });
      chmodSync(folder.path(locked), 0);
      await expectFailure(folder, `${locked}: .*permission denied`, { unprivileged: true });
      chmodSync(folder.path(locked), 0o755);
    });

    test('a link that leads nowhere', () => {
      const folder = project({ 'a.json': TOOLS });
      symlinkSync('gone.json', folder.path('b.json'));
      return expectFailure(folder, /b\.json: .*no such file/);
    });

    test('but not if it is ignored or excluded', async () => {
      const files = { '.gitignore': 'data/', 'toolwright.json': { exclude: ['old'] }, 'data/a': '', 'old/a': '' };
      const { run, path } = project({ ...files, 'a.json': TOOLS });
      for (const name of ['data', 'old']) chmodSync(path(name), 0);
      const result = await run('check', { unprivileged: true });
      for (const name of ['data', 'old']) chmodSync(path(name), 0o755);
      expect(result).toMatchObject({ code: 0, err: '' });
    });
  });

  test.skipIf(process.platform === 'win32')(
    'passes over a link that leads to a folder, whatever its name',
    async () => {
      const { run, path } = project({ 'a.json': TOOLS, 'data/x.txt': '' });
      symlinkSync('data', path('b.json'));
      expect(await run('check')).toMatchObject({ code: 0, err: '' });
    },
  );

  test('passes over other JSON, however broken or large, and over a log past the limit', async () => {
    const { run, path } = project({
      'a.json': TOOLS,
      'template.json': '{ "name": {{ name }}, "tools": ["hammer"], "parameters": { "size": {} } }',
      'template.yaml': 'tools: {{ tools }}\nname: a: b',
      'pod.yaml': 'dns: {{ a }}: b\nsearches:\n  - cluster.local\n',
      'prompt.yml': 'model: claude-haiku-5-5\nmessages: []\ntools: [search]\n',
      'long.jsonl': `${JSON.stringify(request(TOOLS))}\n`,
      'data.json': '[1]',
    });
    for (const name of ['data.json', 'long.jsonl']) truncateSync(path(name), OVER_LIMIT);
    expect(await run('check')).toMatchObject({ code: 0, out: 'Nothing found in 1 file.\n', err: '' });
  });
});

test.each([
  ['an empty folder', 'check', {}, 'Found no catalog'],
  ['settings alone', 'check', { 'toolwright.json': {} }, 'Found no catalog'],
  [
    'a folder in which all is excluded',
    'check',
    { 'toolwright.json': { exclude: ['a.json'] }, 'a.json': TOOLS },
    'Found no catalog',
  ],
  [
    'settings that cannot be read',
    'check a.json',
    { 'toolwright.json/x': '', 'a.json': TOOLS },
    'toolwright.json: It cannot be read',
  ],
  ['more tools inside a string', 'check', { 'a.json': { a: TOOLS, b: toText([otherTool()]) } }, 'unread-tools'],
  [
    'YAML that shows tools and does not parse',
    'check',
    { 'a.json': TOOLS, 'b.yaml': '{ input_schema: [' },
    'b.yaml: It is not valid YAML at line 1',
  ],
  [
    'the searches of a broken catalog',
    'check s.json',
    { 's.json': searchesOf('a.json', PASSING), 'a.json': TEXT.slice(0, -9) },
    'a.json: It is not valid JSON',
  ],
])('check fails on %s', async (_what, command, files, cause) => {
  expect(await project(files).run(command)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
});

test.each(['toolwright.json', 'a.json'])(
  'check passes on named settings, and on a named file that they exclude: %s',
  async (name) => {
    expect(
      (await project({ 'toolwright.json': { exclude: ['a.json'] }, 'a.json': TOOLS }).run(['check', name])).code,
    ).toBe(0);
  },
);

describe('test', () => {
  test("runs a catalog's own searches and those of every file that names it", async () => {
    const result = await project({
      'a.json': { tools: TOOLS, searches: [PASSING] },
      'a.searches.json': searchesOf('a.json', FAILING),
      'checks/smoke.json': searchesOf('../a.json', PASSING),
      'checks/a.json': TOOLS,
      'checks/other.json': searchesOf('a.json', FAILING),
    }).run('test a.json --format json');
    expect([result.code, result.json().map(({ file, status }) => `${file.replaceAll('\\', '/')} ${status}`)]).toEqual([
      1,
      ['a.json passed', 'a.searches.json failed', 'checks/smoke.json passed'],
    ]);
  });

  test.each(
    ['test', 'test a.json'].flatMap((command) =>
      [`x${toText(searchesOf('a.json', PASSING))}`, toText(searchesOf('a.json', PASSING)).slice(0, -9)].map((text) => [
        command,
        text,
      ]),
    ),
  )('"%s" fails on a broken file of searches with any name: %#', async (command, text) => {
    const { run } = project({ 'a.json': { tools: TOOLS, searches: [PASSING] }, 'smoke.json': text });
    expect(await run(command)).toMatchObject({
      code: 2,
      err: expect.stringContaining('smoke.json: It is not valid JSON'),
    });
  });

  test.each([
    ['test', 'smoke.json', '{"catalog": "a.json", searches: []}', 'not valid JSON'],
    [
      'test',
      'smoke.json',
      `{"catalog": "a.json", "searches": [${JSON.stringify(FAILING)}], "searches": []}`,
      'repeats a key',
    ],
    ['test a.json', 'more.searches.json', '{"catalog": "a.json", "search": []}', 'needs a "searches" list'],
  ])('"%s" fails on %s with %s', async (command, name, text, cause) => {
    const { run } = project({ 'a.json': { tools: TOOLS, searches: [PASSING] }, [name]: text });
    expect(await run(command)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  });

  test('passes beside a broken catalog that has no searches', async () => {
    const { run } = project({ 'a.json': { tools: TOOLS, searches: [PASSING] }, 'b.json': `x${TEXT}` });
    expect((await run('test')).code).toBe(0);
  });

  test('fails when a pattern times out, and so does check', async () => {
    const { run } = project({
      'a.json': {
        tools: [tool({ description: `${'word '.repeat(40)}!` })],
        searches: [{ query: 'word' }, { pattern: '^(\\w+\\s*)+$!', expect: [] }],
      },
    });
    expect(await run('test --format junit')).toMatchObject({
      code: 2,
      out: expect.stringMatching(/errors="1" skipped="0"[^]*<error message="This pattern ran/),
    });
    expect(await run('check')).toMatchObject({ code: 2, out: expect.stringContaining('This pattern ran') });
  });

  test('fails when every search is skipped, but not for a task beside others', async () => {
    const withSearches = (...searches) => project({ 'a.json': { tools: TOOLS, searches } }).run('test');
    expect(await withSearches({ task: 'Where is it?' })).toMatchObject({
      code: 2,
      err: expect.stringContaining('nothing was tested'),
    });
    expect((await withSearches({ task: 'Where is it?' }, PASSING)).code).toBe(0);
  });
});

test('import fails on a folder without JSON', async () => {
  expect(await project({ 'empty/notes.txt': '' }).run('import empty -o a.json')).toMatchObject({
    code: 2,
    err: expect.stringContaining('no JSON or YAML file'),
  });
});
