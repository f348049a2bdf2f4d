// What the server does to files other than the one in view, which may be closed, unsaved or broken.
import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { startEditor } from '../../support/language-client.js';

const FILE = 'tools.json';
const SETTINGS = 'toolwright.json';
const SIBLING = 'tools.searches.json';
const searchesOf = (catalog, ...searches) => ({ catalog, searches });

async function editing(files) {
  const editor = await startEditor({ files, initializationOptions: { isExtension: true } });
  await editor.open(FILE);
  const actionsAt = (at, only) =>
    editor.ask('textDocument/codeAction', FILE, { at, context: { diagnostics: [], only } });
  return {
    ...editor,
    actionsAt,
    async choose(at, start) {
      const action = (await actionsAt(at)).find(({ title }) => title.startsWith(start));
      const resolved = await editor.connection.sendRequest('codeAction/resolve', action);
      if (!resolved.edit) await editor.connection.sendRequest('workspace/executeCommand', resolved.command);
      return resolved;
    },
    rename: (name = FILE) => editor.ask('textDocument/rename', name, { at: 'track_parcel', newName: 'follow' }),
  };
}

describe('a rename', () => {
  test('reaches searches of any name in any folder, and exceptions in the settings', async () => {
    const search = { query: 'parcel', expect: ['track_parcel'] };
    const files = {
      [FILE]: [tool()],
      '.github/a.searches.json': searchesOf(`../${FILE}`, search),
      'local/a.searches.json': searchesOf(`../${FILE}`, search),
      'checks/smoke.jsonc': searchesOf(`../${FILE}`, search),
      [SETTINGS]: { ignore: { 'opaque-name': ['*', '!track_parcel'] } },
    };
    const editor = await editing({
      ...files,
      '.gitignore': 'local',
      'old/tools.json': [otherTool()],
      'old/smoke.json': searchesOf(FILE, search),
    });
    const edit = await editor.rename();
    expect(edit.documentChanges).toHaveLength(5);
    for (const [name, content] of Object.entries(files))
      expect(editor.after(edit, name)).toBe(toText(content).replaceAll('track_parcel', 'follow'));
  });

  test("leaves another catalog's tool of that name its settings", async () => {
    const editor = await editing({
      [FILE]: [tool()],
      'sub/other.json': [tool()],
      [SETTINGS]: { keepLoaded: ['track_parcel'] },
    });
    expect(editor.after(await editor.rename(), SETTINGS)).toBe(toText({ keepLoaded: ['track_parcel', 'follow'] }));

    await Promise.all([editor.open('sub/other.json'), editor.open(SETTINGS)]);
    await expect(editor.rename(SETTINGS)).rejects.toThrow('Several catalogs');
  });

  test('is refused beside a broken file that seems to hold its searches', async () => {
    const editor = await editing({ [FILE]: [tool()], 'checks/smoke.json': `x${toText(searchesOf(`../${FILE}`))}` });
    await expect(editor.rename()).rejects.toThrow('because of smoke.json');
  });

  test('is the fix for an invalid name, unless the new one is taken', async () => {
    const editor = await editing({
      [FILE]: ['a:b', 'c.d', 'c_d'].map((name) => tool({ name })),
      [SIBLING]: searchesOf(FILE, { query: 'parcel', reject: ['a:b'] }),
      [SETTINGS]: { keepLoaded: ['a\\:b'] },
    });
    const { edit } = await editor.choose('a:b', 'Rename to "a_b"');
    for (const name of [FILE, SIBLING, SETTINGS]) expect(editor.after(edit, name)).toContain('"a_b"');
    expect((await editor.actionsAt('c.d')).filter(({ title }) => title.startsWith('Rename'))).toEqual([]);
  });
});

describe('silencing a rule', () => {
  const weak = { [FILE]: [tool({ description: 'TODO' })] };

  test('saves the settings only if they have no unsaved text', async () => {
    const editor = await editing({ ...weak, [SETTINGS]: { keepLoaded: [] } });
    const saves = async () => (await editor.choose('TODO', 'Ignore')).command !== undefined;
    const whileClosed = await saves();
    await editor.open(SETTINGS);
    const whileOpen = await saves();
    await editor.replace(SETTINGS, '[]', '["a"]');
    expect([whileClosed, whileOpen, await saves()]).toEqual([true, true, false]);
  });

  test('keeps a glob that is written as a string', async () => {
    const editor = await editing({ ...weak, [SETTINGS]: { ignore: { 'weak-description': 'old_*' } } });
    const { edit } = await editor.choose('TODO', 'Ignore');
    expect(JSON.parse(editor.after(edit, SETTINGS)).ignore).toEqual({ 'weak-description': ['old_*', 'track_parcel'] });
  });

  test.each([
    [{ ignore: { 'weak-description': ['*', '!track_*'] } }, 'exception "!track_*"'],
    [{ ignore: ['old_*'] }, '"ignore" is not an object'],
    ['{ "ignore": ', 'not valid JSON'],
  ])('says why it cannot be written into %j', async (settings, cause) => {
    const editor = await editing({ ...weak, [SETTINGS]: settings });
    expect((await editor.choose('TODO', 'Ignore')).edit).toBeUndefined();
    expect(editor.received.messages).toEqual([expect.stringContaining(cause)]);
  });
});

test('settings that cannot be read show on the catalog while they are closed, and nothing is written', async () => {
  const editor = await editing({
    [FILE]: [BM25, tool({ deferLoading: true })],
    [SETTINGS]: '{\n"exclude": ["tools.json"]\n"keepLoaded": [] }',
  });
  expect((await editor.diagnostics(FILE))[0]).toMatchObject({
    severity: 1,
    message: expect.stringContaining('line 3, column 1: a comma is missing'),
    relatedInformation: [{ location: { uri: editor.uri(SETTINGS), range: { start: { line: 2 } } } }],
  });
  expect(await editor.actionsAt('[', ['source.fixAll'])).toEqual([]);
  expect((await editor.choose('deferLoading', 'Rename')).edit).toBeUndefined();
  const [, { command }] = await editor.ask('textDocument/codeLens', FILE);
  await editor.connection.sendRequest('workspace/executeCommand', command);
  expect(editor.received.messages).toEqual([
    expect.stringContaining('must be mended'),
    expect.stringContaining('must be mended'),
  ]);
  expect(await editor.ask('toolwright/setUpSearch', FILE, { mode: 'bm25', keep: [] })).toHaveProperty('refused');
  await expect(editor.rename()).rejects.toThrow(SETTINGS);
  expect(editor.received.edits).toEqual([]);
});

describe('saving a search again', () => {
  const tools = [BM25, tool(DEFERRED), otherTool(DEFERRED)];
  const search = { mode: 'bm25', text: 'parcel' };
  const save = (editor, ...names) => editor.ask('toolwright/saveSearch', FILE, { search, expect: names });

  test.each([
    [{ expect: ['track_parcel'], reject: ['print_label'] }, ['print_label'], { expect: ['print_label'] }],
    [
      { reject: ['print_label', 'track_parcel'] },
      ['print_label'],
      { expect: ['print_label'], reject: ['track_parcel'] },
    ],
    [{ expect: ['track_parcel', 'print_label'] }, [], { expect: [] }],
    [{ expectAny: ['track_parcel', 'print_label'] }, ['print_label'], { expect: ['print_label'] }],
    [{ expectAny: ['track_parcel'], reject: ['print_label'] }, ['print_label'], { expect: ['print_label'] }],
    [{ expect: ['track_parcel'], expectAny: ['print_label'] }, ['print_label'], { expect: ['print_label'] }],
  ])('turns %j, with %j picked, into %j', async (before, picked, after) => {
    const editor = await editing({
      [FILE]: { tools, searches: [] },
      [SIBLING]: searchesOf(FILE, { query: 'parcel', ...before }),
    });
    const expected = [before.expect ?? [], before.expectAny ?? []].flat();
    expect(await editor.ask('toolwright/expected', FILE, { search })).toEqual(expected.length > 0 ? expected : null);
    await save(editor, ...picked);
    expect(JSON.parse(editor.after(editor.received.edits[0], SIBLING)).searches).toEqual([
      { query: 'parcel', ...after },
    ]);
  });

  test('lets the file be saved only if it has no unsaved text', async () => {
    const editor = await editing({ [FILE]: { tools, searches: [] } });
    const whileClean = await save(editor, 'track_parcel');
    await editor.replace(FILE, 'Track', 'Follow');
    expect([whileClean.maySave, (await save(editor, 'track_parcel')).maySave]).toEqual([true, false]);
  });
});
