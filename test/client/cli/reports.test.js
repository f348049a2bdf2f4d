// What CI services read, and "check --api-error".
import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, otherTool, request, tool, toolWith } from '../../../server/src/rules/samples.ts';
import { project } from '../../support/project.js';

const FAULTY = toolWith({ a: { type: 'int' }, b: { type: 'int' } });
const errorsIn = (sarif) => sarif.runs[0].results.filter(({ level }) => level === 'error');

describe("paths lead from the repository's root", () => {
  const files = {
    'repo/.git/HEAD': '',
    'repo/vendor/.git': '',
    'repo/vendor/a.json': { tools: [FAULTY], searches: [{ query: 'parcel' }] },
    'repo/src/keep': '',
  };
  const inSource = { shell: 'cd repo/src && "$@"' };

  test.each([
    ['check ../vendor/a.json --format github', '::error file=vendor/a.json,'],
    ['check ../vendor/a.json --format sarif', '"uri": "vendor/a.json"'],
    ['test ../vendor/a.json --format junit', 'file="vendor/a.json"'],
  ])('in "%s"', async (command, path) => {
    expect((await project(files).run(command, inSource)).out).toContain(path);
  });

  test('for an absolute path, from outside any repository', async () => {
    const folder = project({ 'repo/.git/HEAD': '', 'repo/src/a.json': [FAULTY] });
    expect((await folder.run(['check', folder.path('repo/src/a.json'), '--format', 'github'])).out).toContain(
      'file=src/a.json,',
    );
  });
});

test('SARIF has help for each rule, and fingerprints that outlast moved lines and reordered tools', async () => {
  const sarifOf = async (tools) => (await project({ 'a.json': tools }).run('check --format sarif')).json();
  const [before, after] = [await sarifOf([FAULTY]), await sarifOf([otherTool({ name: 'a.b' }), FAULTY])];
  const fingerprints = (sarif) =>
    errorsIn(sarif).map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  expect(new Set(fingerprints(after)).size).toBe(3);
  expect(fingerprints(after).slice(1)).toEqual(fingerprints(before));
  expect(after.runs[0].tool.driver.rules[errorsIn(after)[1].ruleIndex]).toMatchObject({
    id: 'invalid-schema',
    help: { text: expect.stringContaining('JSON Schema'), markdown: expect.any(String) },
    helpUri: expect.stringMatching(/^https:/),
  });
});

test('JUnit holds only the characters that XML allows', async () => {
  const searches = [{ query: 'a\0\u001b\ufffe\uffff\ud800 😀 ]]> &', expect: ['\uffff'] }];
  const { out } = await project({ 'a.json': { tools: [BM25, tool(DEFERRED)], searches } }).run('test --format junit');
  expect(out).toMatch(/^[\t\n\r -\ud7ff\ue000-\ufffc\u{10000}-\u{10ffff}]*$/u);
  expect(out).toContain(String.raw`\ufffe\uffff\ud800 😀 ]]&gt; &amp;`);
});

describe('check --api-error', () => {
  const INVALID = 'tools.0.custom.input_schema: JSON schema is invalid';
  const ask = (files, path, message = INVALID) => project(files).run(['check', path, '--api-error', message]);

  test('shows the catalog that has the fault, and passes over those that have not', async () => {
    expect(await ask({ 'a.json': [tool()], 'b.json': [FAULTY] }, '.')).toMatchObject({
      code: 1,
      out: expect.stringMatching(/^b\.json:/),
      err: '',
    });
  });

  test('looks into a file that is named, though it is excluded', async () => {
    const { code, out } = await ask({ 'a.json': [FAULTY], 'toolwright.json': { exclude: ['a.json'] } }, 'a.json');
    expect([code, out]).toEqual([1, expect.stringContaining('It is silenced')]);
  });

  test('is no pass for excluded code, which is not read', async () => {
    const files = {
      'a.ts': `export const tools = [${JSON.stringify(FAULTY)}];`,
      'toolwright.json': { exclude: ['a.ts'] },
    };
    expect(await ask(files, 'a.ts')).toMatchObject({
      code: 2,
      err: expect.stringMatching(/excludes[^]*Found no tools/),
    });
  });

  test('gives the line of a place for which it has no rule, and is no pass', async () => {
    const { code, err } = await ask({ 'a.json': request([tool()]) }, 'a.json', 'messages.0.role: nope');
    expect([code, err]).toEqual([2, expect.stringMatching(/a\.json:\d+:\d+: .*has no rule/)]);
  });
});
