// The language server in packages of code, whose files depend on each other.
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startEditor } from '../../support/language-client.js';
import { LABEL, pythonServer, TRACK, typeScriptServer } from '../../support/servers.js';

const SERVER = `import { TEXT } from './texts.js';\n${typeScriptServer({ name: TRACK.name, computed: 'TEXT' })}`;
const FILES = {
  'package.json': {},
  'server.ts': SERVER,
  'texts.ts': `export const TEXT = '${TRACK.description}';`,
  'labels.ts': typeScriptServer(LABEL),
};
const CHANGE = { created: 1, changed: 2, deleted: 3 };

async function editing(options) {
  const editor = await startEditor({ files: FILES, ...options });
  await editor.open('server.ts', undefined, 'typescript');
  return {
    ...editor,
    async found(query) {
      const { tools } = await editor.ask('toolwright/preview', 'server.ts', { search: { mode: 'bm25', text: query } });
      return tools.map(({ name }) => name);
    },
    tell: (name, kind) =>
      editor.connection.sendNotification('workspace/didChangeWatchedFiles', {
        changes: [{ uri: editor.uri(name), type: CHANGE[kind] }],
      }),
  };
}

test('follows the unsaved text of a constant in another file, and underlines it there', async () => {
  const editor = await editing();
  expect(await editor.found('arrive')).toEqual(['track_parcel']);
  await editor.open('texts.ts', undefined, 'typescript');
  await editor.replace('texts.ts', TRACK.description, 'TODO');
  expect(await editor.found('arrive')).toEqual([]);
  expect(await editor.diagnostics('texts.ts')).toMatchObject([
    { code: 'weak-description', range: editor.rangeOf('texts.ts', "'TODO'") },
  ]);
  expect(await editor.codes('server.ts')).not.toContain('weak-description');

  await editor.close('texts.ts');
  expect(await editor.found('arrive')).toEqual(['track_parcel']);
});

test('follows files that change, come and go on disk', async () => {
  const editor = await editing();
  expect(await editor.found('label')).toEqual(['print_label']);
  editor.write('labels.ts', typeScriptServer({ ...LABEL, name: 'make_label' }));
  await editor.tell('labels.ts', 'changed');
  await expect.poll(() => editor.found('label')).toEqual(['make_label']);

  rmSync(editor.path('labels.ts'));
  await editor.tell('labels.ts', 'deleted');
  await expect.poll(() => editor.found('label')).toEqual([]);

  editor.write('more/labels.ts', typeScriptServer(LABEL));
  await editor.tell('more', 'created');
  await expect.poll(() => editor.found('label')).toEqual(['print_label']);
});

test('reads the first tool that is typed into a file', async () => {
  const editor = await startEditor({ files: { 'pyproject.toml': '', 'server.py': '# new' } });
  await editor.open('server.py', undefined, 'python');
  expect(await editor.codes('server.py')).toEqual([]);
  await editor.replace('server.py', '# new', pythonServer({ ...TRACK, description: 'TODO' }));
  expect(await editor.codes('server.py')).toContain('weak-description');
});

test('checks an untitled file by itself', async () => {
  const { connection } = await editing();
  const textDocument = { uri: 'untitled:Untitled-1' };
  const text = pythonServer({ ...TRACK, description: 'TODO' });
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { ...textDocument, languageId: 'python', version: 1, text },
  });
  const { items } = await connection.sendRequest('textDocument/diagnostic', { textDocument });
  expect(items.map(({ code }) => code)).toContain('weak-description');
  expect(await connection.sendRequest('toolwright/summary', textDocument)).toMatchObject({ toolCount: 1 });
});

test('pushes the findings of one file after an edit in another', async () => {
  const editor = await editing({ capabilities: {} });
  await editor.open('texts.ts', undefined, 'typescript');
  await editor.replace('texts.ts', TRACK.description, 'Says where a thing is, and how long it will take.');
  const latest = () => editor.received.pushed.findLast(({ uri }) => uri === editor.uri('server.ts'));
  await expect.poll(() => latest()?.diagnostics.map(({ code }) => code)).toEqual(['unfindable-tool']);
});

test('writes a fix into the closed file that holds the text', async () => {
  const text = 'Says where a thing is, and how long it will take.';
  const editor = await editing({ files: { ...FILES, 'texts.ts': `export const TEXT = '${text}';` } });
  await expect.poll(() => editor.codes('server.ts')).toEqual(['unfindable-tool']);
  const [action] = await editor.ask('textDocument/codeAction', 'server.ts', {
    at: TRACK.name,
    context: { diagnostics: [] },
  });
  const { edit } = await editor.connection.sendRequest('codeAction/resolve', action);
  expect(editor.after(edit, 'texts.ts')).toMatch(/will take\. .*track.*';$/);
});

test('gives each file the hover, lenses and outline of its own tools', async () => {
  const editor = await editing();
  expect(await editor.ask('textDocument/documentSymbol', 'server.ts')).toMatchObject([{ name: TRACK.name }]);
  const lenses = await editor.ask('textDocument/codeLens', 'server.ts');
  expect(new Set(lenses.map(({ range }) => range.start.line))).toEqual(new Set([3]));
  expect((await editor.ask('textDocument/hover', 'server.ts', { at: TRACK.name })).contents.value).toContain(
    'BM25 indexes',
  );
  expect(await editor.ask('textDocument/hover', 'server.ts', { at: 'handle' })).toBeNull();
  await expect(editor.ask('textDocument/prepareRename', 'server.ts', { at: 'handle' })).resolves.toBeNull();
  expect(await editor.ask('toolwright/locateTool', 'server.ts', { name: LABEL.name })).toMatchObject({
    uri: editor.uri('labels.ts'),
  });
});

test('saves a search for the package, and counts the tools that are only partly known', async () => {
  const editor = await editing({ files: { ...FILES, 'texts.ts': 'export const TEXT = process.env.TEXT;' } });
  expect(await editor.ask('toolwright/summary', 'server.ts')).toMatchObject({ toolCount: 2 });
  expect(await editor.ask('toolwright/budget', 'server.ts', { heaviest: 1 })).toMatchObject({ partlyKnownCount: 1 });
  await editor.ask('toolwright/saveSearch', 'server.ts', {
    search: { mode: 'bm25', text: 'label' },
    expect: [LABEL.name],
  });
  expect(JSON.parse(editor.after(editor.received.edits[0], 'package.searches.json'))).toEqual({
    catalog: '.',
    searches: [{ query: 'label', expect: [LABEL.name] }],
  });
});

test('hands the tools of a file or a folder to an import', async () => {
  const editor = await editing();
  const count = async (name) =>
    JSON.parse((await editor.ask('toolwright/readCode', name, { label: name })).text).tools.length;
  expect([await count('labels.ts'), await count('.')]).toEqual([1, 2]);
  expect(await editor.ask('toolwright/readCode', 'package.json', { label: '' })).toBeNull();
});
