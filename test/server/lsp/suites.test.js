import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FileChangeType } from 'vscode-languageserver/node';
import { BM25, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { startEditor } from '../../support/language-client.js';

const TOOLS = [BM25, tool(DEFERRED), otherTool(DEFERRED)];
const SEARCHES = { catalog: '../a.json', searches: [{ query: 'arrive', expect: ['track_parcel'] }] };
const suitesOf = (editor, scope = 'fresh') => editor.connection.sendRequest('toolwright/suites', { scope });
const tell = (editor, name, type) =>
  editor.connection.sendNotification('workspace/didChangeWatchedFiles', { changes: [{ uri: editor.uri(name), type }] });

test('a search keeps its id when another is put above it', async () => {
  const editor = await startEditor();
  await editor.open('a.json', { tools: TOOLS, searches: [{ query: 'label' }, { query: 'label' }] });
  const idsNow = async () => (await suitesOf(editor, 'open'))[0].tests.map(({ id }) => id);
  const before = await idsNow();
  await editor.replace('a.json', '"searches": [', '"searches": [{"query": "parcel"},');
  expect((await idsNow()).slice(1)).toEqual(before);
  expect(new Set(await idsNow()).size).toBe(3);
});

test.each([
  ['searches inside a catalog', { 'a.json': { tools: TOOLS, searches: SEARCHES.searches } }, undefined],
  ['searches inside YAML', { 'a.yml': `tools: ${JSON.stringify(TOOLS)}\nsearches:\n  - query: arrive\n` }, undefined],
  ['broken searches', { 'a.json': TOOLS, 's/a.searches.json': toText(SEARCHES).slice(0, -3) }, 'not valid JSON'],
  ['broken searches of any name', { 'a.json': TOOLS, 's/x.json': `x${toText(SEARCHES)}` }, 'not valid JSON'],
  [
    'a broken catalog',
    { 'a.json': toText(TOOLS).replace('"print_label"', '"print'), 's/x.json': SEARCHES },
    'Its catalog cannot be used',
  ],
])('with %s and nothing open, the suites say what the command line does', async (_case, files, problem) => {
  const editor = await startEditor({ files: { ...files, '.gitignore': 'out', 'out/b.searches.json': '{' } });
  const [suites, { code, err }] = [await suitesOf(editor), await editor.run('test')];
  expect(suites).toHaveLength(1);
  expect([code, suites[0].problem]).toEqual(problem ? [2, expect.stringContaining(problem)] : [0, undefined]);
  expect(err).toContain(suites[0].problem ?? '');
});

test('a tool that a closed file expects gets a warning once its description no longer matches', async () => {
  const editor = await startEditor({ files: { 'a.json': TOOLS, 's/x.json': SEARCHES } });
  await editor.open('a.json');
  await editor.replace('a.json', 'will arrive', 'is due');
  await expect
    .poll(() => editor.diagnostics('a.json'), { timeout: 20_000 })
    .toMatchObject([
      {
        code: 'unmet-expectation',
        message: expect.stringContaining('"arrive" in x.json'),
        range: editor.rangeOf('a.json', '"track_parcel"'),
      },
    ]);

  rmSync(editor.path('s'), { recursive: true });
  await tell(editor, 's', FileChangeType.Deleted);
  await expect.poll(() => editor.codes('a.json'), { timeout: 20_000 }).toEqual([]);
});

test('a name in expectAny follows a rename, and is judged on the result of a live run', async () => {
  const editor = await startEditor();
  await editor.open('a.json', { tools: TOOLS, searches: [{ query: 'x', expectAny: ['print_label', 'track_parcel'] }] });
  const edit = await editor.ask('textDocument/rename', 'a.json', { at: 'rack_parcel', newName: 'trace' });
  expect(JSON.parse(editor.after(edit, 'a.json')).searches[0].expectAny).toEqual(['print_label', 'trace']);

  const [{ id }] = (await suitesOf(editor, 'open'))[0].tests;
  const judge = (...returned) => editor.ask('toolwright/judgeTest', 'a.json', { id, returned });
  expect(await judge('track_parcel')).toMatchObject({
    status: 'passed',
    ranks: { print_label: null, track_parcel: 1 },
  });
  expect(await judge()).toMatchObject({ status: 'failed' });
});

test('the client is told when a folder of searches comes, and of nothing unrelated', async () => {
  const editor = await startEditor({ files: { 'a.json': TOOLS } });
  const told = [];
  editor.connection.onNotification('toolwright/filesChanged', ({ uris }) => void told.push(...uris));
  expect(await suitesOf(editor, 'known')).toEqual([]);
  editor.write('s/x.json', SEARCHES);
  editor.write('notes.txt', '');
  await tell(editor, 'notes.txt', FileChangeType.Created);
  await tell(editor, 's', FileChangeType.Created);
  await expect.poll(() => told, { timeout: 20_000 }).toEqual([editor.uri('s')]);
  expect(await suitesOf(editor, 'known')).toHaveLength(1);
});
