import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import { project } from '../../support/project.js';

const YAML = `# The depot
- name: parcel.track # the busiest
  description: Track a parcel and tell when it will arrive.
  input_schema: {type: dict}
`;
const BATCH = [request([tool()]), request([tool(), otherTool()])];
const recorded = JSON.stringify(request([tool()]));
const HAR = { log: { entries: [{ request: { postData: { text: recorded } } }] } };

describe('list', () => {
  const files = {
    'a.yaml': YAML,
    'b/manifest.json': { manifest_version: '0.3', tools: [{ name: 'scan', description: 'Scan it.' }] },
    'c.json': { a: 1 },
  };

  test('gives every tool in the Anthropic form, with its place and what is unknown', async () => {
    expect((await project(files).run('list --format json')).json()).toEqual([
      {
        ...tool({ name: 'parcel.track', input_schema: { type: 'dict' } }),
        file: 'a.yaml',
        line: 2,
        pointer: '/0',
        unknown: [],
      },
      {
        name: 'scan',
        description: 'Scan it.',
        assumedDeferred: true,
        file: join('b', 'manifest.json'),
        line: 4,
        pointer: '/tools/0',
        unknown: ['/input_schema'],
      },
    ]);
  });

  test('prints a table for each file', async () => {
    expect((await project(files).run('list b')).out).toBe(
      `${join('b', 'manifest.json')}: 1 tool\n  4  scan  input_schema unknown  Scan it.\n`,
    );
  });

  test.each([
    ['no catalog', { 'c.json': { a: 1 } }, 'Found no catalog'],
    [
      'an entry that is half typed',
      { 'a.yaml': `${YAML}- name: "b\n  strict: true\n` },
      'Not all of its tools could be read',
    ],
  ])('fails on %s', async (_case, content, cause) => {
    expect(await project(content).run('list')).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  });
});

test('YAML is fixed in place, renamed in its searches, and tested', async () => {
  const searches = { catalog: 'a.yaml', searches: [{ query: 'parcel', expect: ['parcel.track'] }] };
  const { run, read } = project({ 'a.yaml': YAML, 'a.searches.json': searches });
  expect((await run('check --unsafe-fixes')).code).toBe(0);
  expect(read('a.yaml')).toBe(YAML.replace('parcel.track', 'parcel_track').replace('dict', 'object'));
  expect(await run('test a.yaml')).toMatchObject({ code: 0, out: expect.stringContaining('1 passed') });
});

describe('a file with several requests', () => {
  test('is searched as the one with the most tools, and says so', async () => {
    expect(await project({ 'a.json': BATCH }).run('search a.json --query label')).toMatchObject({
      code: 0,
      out: expect.stringContaining('print_label'),
      err: expect.stringContaining('holds 2 catalogs'),
    });
  });

  test('is not set up for tool search, but can be imported', async () => {
    const { run } = project({ 'a.json': BATCH });
    expect(await run('defer a.json')).toMatchObject({ code: 2, err: expect.stringContaining('several catalogs') });
    expect((await run('import a.json')).json()).toEqual([tool(), otherTool()]);
  });

  test('has an API error traced to the request that it fits', async () => {
    const { run } = project({ 'a.json': [request([tool({ name: 'a.b' })]), ...BATCH] });
    const found = await run([
      'check',
      'a.json',
      '--format',
      'json',
      '--api-error',
      'tools.0.custom.name: String should match pattern',
    ]);
    expect(found.json()).toMatchObject([{ pointer: '/0/tools/0/name' }]);
  });
});

describe.each([
  ['a HAR file', 'a.har', HAR, 'postData.text'],
  ['a cassette', 'a.yaml', `interactions:\n- request:\n    body: '${recorded}'\n`, 'request.body'],
])('%s', (_kind, name, content, place) => {
  test('that is named fails, with the reason', async () => {
    expect(await project({ [name]: content }).run(`check ${name}`)).toMatchObject({
      code: 2,
      err: expect.stringMatching(`inside a string, at .*${place}`),
    });
  });
});

test('a recording in a folder is named as skipped, and fails nothing', async () => {
  expect(await project({ 'a.json': [tool()], 'b.json': HAR }).run('check')).toMatchObject({
    code: 0,
    err: expect.stringMatching(/Skipped b\.json\. .*inside a string/),
  });
});
