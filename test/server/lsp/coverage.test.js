import { expect, test } from 'vitest';
import { BM25, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { countOf } from '../../../server/src/shared/coverage.ts';
import { RIVAL } from '../../support/diffs.js';
import { startEditor } from '../../support/language-client.js';
import { LABEL, TRACK, typeScriptServer } from '../../support/servers.js';

const TOOLS = [BM25, tool(DEFERRED), otherTool(DEFERRED), { ...RIVAL, ...DEFERRED }];
const OUTRANKED = { query: 'arrive', limit: 1, expect: ['track_parcel'] };
const ask = (editor, query = {}, name = 'a.json') => editor.ask('toolwright/coverage', name, { query });
const namesOn = ({ items }) => items.map(({ name }) => name);

async function coverageOf(searches, { tools = TOOLS, query } = {}) {
  return ask(await startEditor({ files: { 'a.json': { tools, searches } } }), query);
}

test("gathers the catalog's own searches and those of other files, and puts the worst tool first", async () => {
  const editor = await startEditor({
    files: {
      'a.json': { tools: TOOLS, searches: [{ query: 'label', expect: ['print_label'] }] },
      's/b.searches.json': {
        catalog: '../a.json',
        searches: [OUTRANKED, { query: 'zebra', expect: ['track_parcel'] }],
      },
      'other.json': TOOLS,
      'other.searches.json': { catalog: 'other.json', searches: [{ query: 'vans', expect: ['arrive'] }] },
    },
  });
  const coverage = await ask(editor, { opened: 'track_parcel' });
  expect(coverage).toMatchObject({
    problems: [],
    tools: { found: 1, missed: 1, unjudged: 0, uncovered: 1 },
    searches: { passed: 1, failed: 2, skipped: 0 },
    scores: { recallAt5: 1 / 3 },
    displacers: [{ name: 'arrive', searches: 1, displaced: { items: [{ name: 'track_parcel' }] } }],
    faulty: { total: 0 },
  });
  expect([namesOn(coverage.covered), namesOn(coverage.uncovered)]).toEqual([
    ['track_parcel', 'print_label'],
    ['arrive'],
  ]);
  expect(coverage.covered.items[0].spread.map(({ missed }) => missed)).toEqual([0, 1, 0, 0, 0, 0, 0, 1]);
  expect(coverage.opened.placings.items).toMatchObject([
    { search: { text: 'zebra' }, fate: 'missed' },
    { search: { text: 'arrive' }, fate: 'missed', rank: 2, winner: 'arrive' },
  ]);
});

test('nothing takes the place of a tool that does not match', async () => {
  expect((await coverageOf([{ query: 'vans', expect: ['print_label'] }])).displacers).toEqual([]);
});

test('an alternative that was not needed is neither missed nor covered', async () => {
  const coverage = await coverageOf([{ query: 'track', expectAny: ['print_label', 'track_parcel'] }]);
  expect([coverage.tools.missed, namesOn(coverage.covered)]).toEqual([0, ['track_parcel']]);
});

test('a loaded tool is found, and a task is not judged', async () => {
  const searches = [
    { query: 'zebra', expect: ['track_parcel'] },
    { task: 'Print it', expect: ['print_label'] },
  ];
  const coverage = await coverageOf(searches, { tools: [BM25, tool(), otherTool(DEFERRED)] });
  expect(coverage).toMatchObject({ tools: { found: 1, unjudged: 1 }, searches: { passed: 1, skipped: 1 } });
  expect(countOf(coverage.spread, 'loaded')).toBe(1);
});

test('failures that no rank explains are listed with their places', async () => {
  const { faulty, searches } = await coverageOf([
    OUTRANKED,
    { query: 'track', reject: ['track_parcel'] },
    { query: 'track', expect: ['gone'] },
    { pattern: '(' },
  ]);
  expect([searches.failed, faulty.items.map(({ search }) => search.text)]).toEqual([4, ['track', 'track', '(']]);
  expect(new Set(faulty.items.map(({ range }) => range.start.line)).size).toBe(3);
});

test('follows edits to the catalog and to its searches, and says when those are broken', async () => {
  const file = { catalog: 'a.json', searches: [{ query: 'shipment', expect: ['track_parcel'] }] };
  const editor = await startEditor({ files: { 'a.json': TOOLS, 'a.searches.json': file } });
  await editor.open('a.json');
  await editor.open('a.searches.json');
  const passed = async () => (await ask(editor)).searches.passed;
  expect(await passed()).toBe(0);
  await editor.replace('a.json', 'will arrive', 'is a shipment');
  expect(await passed()).toBe(1);
  await editor.replace('a.searches.json', 'shipment', 'zebra');
  expect(await passed()).toBe(0);

  await editor.replace('a.searches.json', '"zebra"', '"zebra');
  expect((await ask(editor)).problems).toMatchObject([{ uri: editor.uri('a.searches.json') }]);
  await editor.replace('a.searches.json', '{', '\n{');
  const [{ message }] = (await ask(editor)).problems;
  await editor.replace('a.searches.json', '{', '\n{');
  expect((await ask(editor)).problems[0].message).not.toBe(message);
  await editor.replace('a.searches.json', '"zebra', '"zebra"');
  await editor.replace('a.json', '"print_label"', '"print_label');
  expect((await ask(editor)).problems).toMatchObject([{ uri: editor.uri('a.json') }]);
});

test('lists come in pages and by a filter, and the opened tool stays in view', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `van${index}`);
  const tools = [...names, 'van0'].map((name) => tool({ name }));
  const searches = names.map((name) => ({ query: name, expect: [name] }));
  const editor = await startEditor({ files: { 'a.json': { tools, searches } } });
  const shown = async (query) => namesOn((await ask(editor, query)).covered);
  expect(await shown({})).toHaveLength(25);
  expect(await shown({ pages: { covered: 3 } })).toEqual(names);
  expect(await shown({ filter: ' VAN59' })).toEqual(['van59']);
  expect(await shown({ opened: 'van59' })).toContain('van59');
  expect((await ask(editor, { filter: 'van59' })).tools.found).toBe(60);
});

test('takes in an edit that arrives during a run', async () => {
  const searches = Array.from({ length: 3000 }, (_, index) => ({
    query: `shipment ${index}`,
    expect: ['track_parcel'],
  }));
  const editor = await startEditor({ files: { 'a.json': TOOLS, 'a.searches.json': { catalog: 'a.json', searches } } });
  await editor.open('a.json');
  await ask(editor);
  await editor.replace('a.json', 'Print', 'Make');
  const running = ask(editor);
  await editor.replace('a.json', 'will arrive', 'is a shipment');
  expect((await running).searches).toMatchObject({ passed: 3000 });
});

test('covers the tools of a package of code', async () => {
  const searches = [{ query: 'label', expect: [LABEL.name] }];
  const files = { 'package.json': {}, 'server.ts': typeScriptServer(TRACK, LABEL) };
  const editor = await startEditor({ files: { ...files, 'tools.searches.json': { catalog: '.', searches } } });
  const { uri } = await editor.ask('toolwright/catalogOf', 'server.ts');
  const { covered, uncovered } = await editor.connection.sendRequest('toolwright/coverage', { uri, query: {} });
  expect([namesOn(covered), namesOn(uncovered)]).toEqual([[LABEL.name], [TRACK.name]]);
});
