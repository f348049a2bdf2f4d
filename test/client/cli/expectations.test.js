import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { project } from '../../support/project.js';

const deferred = [BM25, tool(DEFERRED), otherTool(DEFERRED)];
const run = (tools, searches, flags = '') =>
  project({ 'a.json': { tools, searches } }).run(`test a.json ${flags}`.trim());
const judge = async (tools, ...searches) => (await run(tools, searches, '--format json')).json();
const BOTH = ['print_label', 'track_parcel'];

describe('expectAny', () => {
  test('passes with one of its tools, and counts as one in the scores', async () => {
    const { code, out } = await run(deferred, [{ query: 'track', expectAny: BOTH }]);
    expect([code, out]).toEqual([0, expect.stringContaining('recall@5 1.00, mean reciprocal rank 1.00')]);
  });

  test('explains the tool that came nearest', async () => {
    const tools = [...deferred, tool({ name: 'weigh_box', description: 'Weigh a box.', ...DEFERRED })];
    const [result] = await judge(tools, { query: 'parcel label', limit: 1, expectAny: ['weigh_box', 'print_label'] });
    expect(result).toMatchObject({ status: 'failed', expectAny: ['weigh_box', 'print_label'] });
    expect(result.reasons).toEqual([expect.stringMatching(/^None of .* "print_label" ranks 2nd/)]);
  });

  test('fails on a name that is not in the catalog, though another is returned', async () => {
    const [result] = await judge(deferred, { query: 'track', expectAny: ['track_parcel', 'scan'] });
    expect(result).toMatchObject({ status: 'failed', reasons: ['No tool is named "scan".'] });
  });

  test('is skipped for a tool of a toolset only if no other tool meets it', async () => {
    const tools = [...deferred, { type: 'mcp_toolset', mcp_server_name: 'depot' }];
    const searches = ['track', 'flight'].map((query) => ({ query, expectAny: ['track_parcel', 'scan'] }));
    expect((await judge(tools, ...searches)).map(({ status }) => status)).toEqual(['passed', 'skipped']);
  });
});

describe('a loaded tool', () => {
  const search = { query: 'shipment', expect: ['track_parcel'] };

  test('counts as found where something is deferred', async () => {
    const tools = [BM25, tool(), otherTool(DEFERRED)];
    expect(await judge(tools, search)).toMatchObject([{ status: 'passed', returned: [], loaded: ['track_parcel'] }]);
    expect((await run(tools, [search])).out).toContain('recall@5 1.00');
  });

  test('must be returned where nothing is deferred', async () => {
    expect(await judge([tool(), otherTool()], search)).toMatchObject([{ status: 'failed', loaded: [] }]);
  });

  test('may be the exception of a toolset', async () => {
    const configs = { scan: { defer_loading: false }, weigh: {} };
    const toolset = { type: 'mcp_toolset', mcp_server_name: 'depot', default_config: DEFERRED, configs };
    const searches = ['scan', 'weigh'].map((name) => ({ query: 'box', expect: [name] }));
    expect((await judge([BM25, toolset], ...searches)).map(({ status }) => status)).toEqual(['passed', 'skipped']);
  });
});

test.each([
  [{ query: 'parcel label' }, { track_parcel: 1, print_label: 2 }],
  [{ pattern: '^(track|print)_' }, { track_parcel: 1, print_label: 2 }],
  [{ query: 'track' }, { track_parcel: 1, print_label: null }],
])('the ranks of %j reach past the limit', async (search, ranks) => {
  expect((await judge(deferred, { ...search, limit: 1, expect: BOTH }))[0].ranks).toEqual(ranks);
});

describe('--min-recall', () => {
  const half = ['track', 'shipment'].map((query) => ({ query, expect: ['track_parcel'] }));

  test.each([
    ['0.5', half, 0, 'meets the minimum'],
    ['0.51', half, 1, 'is below the minimum'],
    ['0.1', [...half, { query: 'track', reject: ['track_parcel'] }], 1, '1 search failed for another reason'],
    ['0.1', [...half, { query: 'track', expect: ['scan'] }], 1, '1 search failed for another reason'],
    ['0.1', [...half, { pattern: '(' }], 1, '1 search failed for another reason'],
    ['0.1', [{ query: 'track' }], 2, 'there is no recall'],
    ['90', half, 2, 'from 0 to 1'],
  ])('%s on %j exits with %i', async (minimum, searches, code, message) => {
    expect(await run(deferred, searches, `--min-recall ${minimum}`)).toMatchObject({
      code,
      err: expect.stringContaining(message),
    });
  });
});

test('naming a folder of code runs the searches that name it from outside', async () => {
  const { run } = project({
    'pkg/package.json': {},
    'pkg/tools.js': `export const tools = [{ name: 'track', description: 'Track a parcel.', input_schema: { type: 'object' } }];`,
    'pkg/own.searches.json': { catalog: '.', searches: [{ query: 'parcel', expect: ['track'] }] },
    'more.searches.json': { catalog: 'pkg', searches: [{ query: 'shipment', expect: ['track'] }] },
  });
  expect(await run('test pkg')).toMatchObject({ code: 1, out: expect.stringContaining('1 passed, 1 failed') });
});
