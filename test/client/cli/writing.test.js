import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { describe, expect, test } from 'vitest';
import { replaceFiles } from '../../../client/src/cli/replace-files.ts';
import { BM25, DEFERRED, manyTools, otherTool, tool, toolWith } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { message, searchCall, searchResult, toolCall } from '../../support/messages-api.js';
import { project } from '../../support/project.js';

const onPosix = describe.skipIf(process.platform === 'win32');
const FAULTY = [toolWith({ days: { type: 'int', description: 'Für wie lange.' } })];
const LARGE = [...FAULTY, ...manyTools(400)];
const LOG = message([
  searchCall('s', { query: 'parcel' }),
  searchResult('s', ['track_parcel']),
  toolCall('track_parcel'),
]).body;
const WRITERS = ['check a.json --fix', 'defer a.json', 'import b.json -o a.json'];
const oneLine = (reason) => expect.stringMatching(new RegExp(`^toolwright: [^\\n]*${reason}[^\\n]*\\n$`));

onPosix('when a write stops short', () => {
  // Like a full disk, the limit lets the first write succeed in part.
  const limited = 'ulimit -f 16; exec "$@"';

  test.each(WRITERS)('%s leaves the file whole', async (command) => {
    const { run, read, root } = project({ 'a.json': LARGE, 'b.json': [otherTool()] });
    expect(await run(command, { shell: limited })).toMatchObject({ code: 2, err: oneLine('a.json was not changed') });
    expect([read('a.json'), readdirSync(root)]).toEqual([toText(LARGE), ['a.json', 'b.json']]);
  });

  test.each([
    ['import a.json', `${limited} > out`],
    ['check a.json --format json', `${limited} > out`],
    ...(existsSync('/dev/full') ? [['check a.json', '"$@" > /dev/full']] : []),
  ])('the output of %s fails in one line, with %s', async (command, shell) => {
    expect(await project({ 'a.json': LARGE }).run(command, { shell })).toMatchObject({
      code: 2,
      err: oneLine('output could not be written'),
    });
  });
});

onPosix('permissions', () => {
  test.each(WRITERS.flatMap((command) => ['a.json', '.'].map((locked) => [command, locked])))(
    '%s refuses when %s is read-only',
    async (command, locked) => {
      const { run, read, path } = project({ 'a.json': FAULTY, 'b.json': [otherTool()] });
      chmodSync(path(locked), 0o555);
      const result = await run(command);
      chmodSync(path(locked), 0o755);
      expect([result.code, result.err, read('a.json')]).toEqual([2, oneLine('is read-only'), toText(FAULTY)]);
    },
  );

  test.skipIf(process.getuid?.() !== 0)("another user's file is not replaced, though its folder is ours", async () => {
    const { run, read } = project({ 'a.json': FAULTY });
    const { code, err } = await run('check a.json --fix', { unprivileged: true });
    expect([code, err, read('a.json')]).toEqual([2, oneLine('permission denied'), toText(FAULTY)]);
  });

  test('a link stays a link, and the file keeps its mode', async () => {
    const { run, read, path } = project({ 'real/a.json': FAULTY });
    chmodSync(path('real/a.json'), 0o640);
    symlinkSync('real/a.json', path('a.json'));
    await run('check a.json --fix');
    expect([
      lstatSync(path('a.json')).isSymbolicLink(),
      statSync(path('a.json')).mode & 0o777,
      read('real/a.json'),
    ]).toEqual([true, 0o640, expect.stringContaining('"integer"')]);
  });
});

describe('a file that something else writes too', () => {
  const replacement = (path, before) => ({ path, before: before && Buffer.from(before), after: Buffer.from('ours') });

  test.each([
    ['changed', 'read'],
    ['appeared', undefined],
  ])('is left alone once it has %s, and so are the files that go with it', (_how, before) => {
    const { path, read, root } = project({ first: 'read', second: 'them' });
    expect(() => replaceFiles([replacement(path('first'), 'read'), replacement(path('second'), before)])).toThrow(
      'meanwhile',
    );
    expect([read('first'), read('second'), readdirSync(root)]).toEqual(['read', 'them', ['first', 'second']]);
  });

  test('is left to a command that is writing it, but not to one that was killed', () => {
    const { path, read, root } = project({ a: 'read', '.a.toolwright': 'half' });
    expect(() => replaceFiles([replacement(path('a'), 'read')])).toThrow('another command');
    expect(read('.a.toolwright')).toBe('half');
    utimesSync(path('.a.toolwright'), 0, 0);
    replaceFiles([replacement(path('a'), 'read')]);
    expect([read('a'), readdirSync(root)]).toEqual(['ours', ['a']]);
  });

  test('holds the tools of exactly those imports that report success', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const { run, read } = project(Object.fromEntries(names.map((name) => [`${name}.json`, manyTools(1000)])));
    const results = await Promise.all(names.map((name) => run(`import ${name}.json --prefix ${name} -o all.json`)));
    const imported = new Set(JSON.parse(read('all.json')).map(({ name }) => name[0]));
    expect(results.map(({ code }) => code)).toEqual(names.map((name) => (imported.has(name) ? 0 : 2)));
  });
});

test.each(['logs a.json log --save-searches other.json', 'import a.json -o other.json'])(
  '%s refuses a file that is too large to read',
  async (command) => {
    const { run, path } = project({ 'a.json': [tool()], log: LOG, 'other.json': '{}' });
    truncateSync(path('other.json'), 51 * 2 ** 20);
    expect(await run(command)).toMatchObject({ code: 2, err: oneLine('50 MB') });
    expect(statSync(path('other.json')).size).toBe(51 * 2 ** 20);
  },
);

test.each([
  'import a.json',
  'import b.json -o a.json',
  'check - --fix',
  'defer a.json',
  'search a.json --query für',
  'logs b.json log --save-searches b.searches.json',
])('%s refuses text that is not UTF-8', async (command) => {
  const latin1 = (content) => Buffer.from(toText(content), 'latin1');
  const files = {
    'a.json': latin1(FAULTY),
    'b.searches.json': latin1({ catalog: 'b.json', searches: [{ query: 'für' }] }),
  };
  const { run, path } = project({ ...files, 'b.json': [tool()], log: LOG });
  const { code, out, err } = await run(command, { input: command.includes(' - ') ? files['a.json'] : '' });
  expect([code, out.includes('\ufffd'), err]).toEqual([2, false, expect.stringContaining('Save it as UTF-8')]);
  for (const [name, bytes] of Object.entries(files)) expect(readFileSync(path(name))).toEqual(bytes);
});

describe.each([
  ['a missing comma', '{ "keepLoaded": ["track_parcel"] "exclude": ["a.json"] }', 'a comma is missing'],
  ['one name where a list belongs', { keepLoaded: 'track_parcel' }, 'where a list belongs'],
  ['a misspelt key', { excludes: ['a.json'] }, 'Did you mean "exclude"'],
  ['a repeated key', '{ "keepLoaded": ["track_parcel"], "keepLoaded": [] }', 'repeats a key'],
  ['a list', [], 'must hold an object'],
])('under settings with %s', (_mistake, settings, cause) => {
  test.each([...WRITERS, 'logs a.json log --save-searches c.json'])('%s refuses', async (command) => {
    const catalog = { tools: FAULTY, searches: [{ query: 'parcel' }] };
    const { run, read, path } = project({
      'toolwright.json': settings,
      'a.json': catalog,
      'b.json': [otherTool()],
      log: LOG,
    });
    expect(await run(command)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
    expect([read('a.json'), existsSync(path('c.json'))]).toEqual([toText(catalog), false]);
  });
});

test('a mistake that protects nothing costs only its own setting', async () => {
  const { run, read } = project({
    'toolwright.json': { platform: 'moon', rules: { newer: 'off', 'opaque-name': 'warn' } },
    'a.json': FAULTY,
  });
  await run('check a.json --fix');
  expect(read('a.json')).toContain('"integer"');
});

test.each([
  ['budget a.json', '{ "a" }', 2],
  ['budget a.json', { maxUpfrontTokens: '1' }, 2],
  ['budget a.json', { keepLoaded: 'a' }, 0],
  ['test a.json', '{ "a" }', 2],
  ['test a.json', { keepLoaded: 'a' }, 0],
  ['search a.json --query parcel', '{ "a" }', 0],
])('%s under the settings %j exits with %i', async (command, settings, code) => {
  const { run } = project({
    'toolwright.json': settings,
    'a.json': { tools: [tool()], searches: [{ query: 'parcel' }] },
  });
  expect((await run(command)).code).toBe(code);
});

test('--fix mends the settings first, and then keeps to them', async () => {
  const { run, read } = project({ 'toolwright.json': { exclude: 'a.json' }, 'a.json': FAULTY, 'b.json': FAULTY });
  expect([(await run('check --fix')).code, read('a.json'), read('b.json').includes('"integer"')]).toEqual([
    0,
    toText(FAULTY),
    true,
  ]);
});

describe('--unsafe-fixes renames a tool', () => {
  const filesFor = (name) => ({
    'a.json': [BM25, tool({ name, ...DEFERRED })],
    '.github/smoke.json': { catalog: '../a.json', searches: [{ query: 'parcel', expect: [name] }] },
    'toolwright.json': { ignore: { 'opaque-name': [name] } },
  });

  test('in every file that mentions it', async () => {
    const { run, read } = project(filesFor('track.parcel'));
    expect((await run('check a.json --unsafe-fixes')).code).toBe(0);
    for (const [name, content] of Object.entries(filesFor('track_parcel'))) expect(read(name)).toBe(toText(content));
  });

  test.skipIf(process.platform === 'win32')('or in none', async () => {
    const { run, read, path } = project(filesFor('track.parcel'));
    chmodSync(path('toolwright.json'), 0o444);
    expect((await run('check --unsafe-fixes')).code).toBe(2);
    for (const [name, content] of Object.entries(filesFor('track.parcel'))) expect(read(name)).toBe(toText(content));
  });

  test.skipIf(process.platform === 'win32')('once, where a file has two names', async () => {
    const { run, read, path } = project({
      'b.json': [toolWith({ a: { type: 'int' } }, {}, { name: 'track.parcel' })],
      's.json': { catalog: 'b.json', searches: [{ query: 'parcel', expect: ['track.parcel'] }] },
    });
    symlinkSync('b.json', path('a.json'));
    symlinkSync('s.json', path('t.json'));
    expect([(await run('check a.json b.json --unsafe-fixes')).code, read('s.json')]).toEqual([
      0,
      expect.stringContaining('track_parcel'),
    ]);
  });

  test.each([
    [['track.*'], ['track.*', 'track_parcel']],
    [
      ['*', '!track.*'],
      ['*', '!track.*', '!track_parcel'],
    ],
    [['track*'], ['track*']],
    [['track.parcel'], ['track_parcel']],
  ])('in two catalogs, and the globs %j become %j', async (before, after) => {
    const tools = [tool({ name: 'track.parcel' })];
    const { run, read } = project({ 'a.json': tools, 'b.json': tools, 'toolwright.json': { keepLoaded: before } });
    await run('check --unsafe-fixes');
    expect(JSON.parse(read('toolwright.json')).keepLoaded).toEqual(after);
  });

  test('in no other file, if it came on standard input or the file is excluded', async () => {
    const files = {
      ...filesFor('track.parcel'),
      'toolwright.json': { exclude: ['.github'], keepLoaded: ['track.parcel'] },
    };
    const { run, read } = project(files);
    expect((await run('check - --unsafe-fixes', { input: read('a.json') })).out).toContain('track_parcel');
    expect(read('toolwright.json')).toContain('track.parcel');
    await run('check --unsafe-fixes');
    expect([read('a.json').includes('track_parcel'), read('.github/smoke.json').includes('track_parcel')]).toEqual([
      true,
      false,
    ]);
  });

  test('but never to a name that is taken', async () => {
    const { run, read } = project({ 'a.json': ['a_b', 'a.b', 'c.d', 'c d'].map((name) => tool({ name })) });
    await run('check --unsafe-fixes');
    expect(JSON.parse(read('a.json')).map(({ name }) => name)).toEqual(['a_b', 'a.b', 'c_d', 'c d']);
  });
});

test.each([{ reject: ['track_parcel'] }, { expect: [] }])(
  'logs leave a saved search with %j as it is',
  async (expectation) => {
    const saved = { catalog: 'a.json', searches: [{ query: 'parcel', ...expectation }] };
    const { run, read } = project({ 'a.json': [tool()], 's.json': saved, log: LOG });
    expect((await run('logs a.json log --save-searches s.json')).err).toMatch(
      /"parcel" was left as it is[^]*holds 0 searches/,
    );
    expect(read('s.json')).toBe(toText(saved));
  },
);

test('logs save no search whose text they have damaged', async () => {
  const log = Buffer.from(JSON.stringify(LOG).replace('"parcel"', '"café"'), 'latin1');
  const { run, read } = project({ 'a.json': [tool()], log });
  await run('logs a.json log --save-searches s.json');
  expect(JSON.parse(read('s.json')).searches).toEqual([]);
});
