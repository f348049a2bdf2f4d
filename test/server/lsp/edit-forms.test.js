// The server uses only the forms of edit that an editor says it supports.
import { expect, test, vi } from 'vitest';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import { startEditor } from '../../support/language-client.js';

async function editorWith(workspace, text = [BM25, tool({ ...DEFERRED, deferLoading: true })]) {
  const editor = await startEditor({ files: { 'tools.json': text }, capabilities: { workspace } });
  await editor.open('tools.json');
  return editor;
}

const save = (editor) =>
  editor.ask('toolwright/saveSearch', 'tools.json', {
    search: { mode: 'bm25', text: 'parcel' },
    expect: ['track_parcel'],
  });

test('a rename and a quick fix come as plain changes, where versioned ones are not supported', async () => {
  const editor = await editorWith({});
  const renaming = await editor.ask('textDocument/rename', 'tools.json', { at: 'track_parcel', newName: 'follow' });
  const [fix] = await editor.ask('textDocument/codeAction', 'tools.json', {
    at: 'deferLoading',
    context: { diagnostics: [] },
  });
  for (const edit of [renaming, fix.edit])
    expect(edit).toEqual({
      changes: { [editor.uri('tools.json')]: [{ range: expect.anything(), newText: expect.any(String) }] },
    });
});

test('no file is created in an editor that cannot, but an empty one is filled', async () => {
  const editor = await editorWith({ applyEdit: true, workspaceEdit: { documentChanges: true } });
  expect(await save(editor)).toEqual({ refused: expect.stringContaining('Create an empty tools.searches.json') });
  await editor.open('tools.searches.json', '');
  await save(editor);
  expect(editor.received.edits).toMatchObject([{ documentChanges: [{ textDocument: { version: 1 } }] }]);
});

test('an editor that can create files but takes no versions is sent none', async () => {
  const editor = await editorWith({ applyEdit: true, workspaceEdit: { resourceOperations: ['create'] } });
  await save(editor);
  expect(editor.received.edits).toMatchObject([
    { documentChanges: [{ kind: 'create' }, { textDocument: { version: null } }] },
  ]);
});

test('a quick fix that needs a new file says why it does nothing', async () => {
  const editor = await editorWith({}, [tool({ description: 'TODO' })]);
  const actions = await editor.ask('textDocument/codeAction', 'tools.json', {
    at: 'TODO',
    context: { diagnostics: [] },
  });
  const { edit, command } = actions.find(({ title }) => title.includes('weak-description'));
  await editor.connection.sendRequest('workspace/executeCommand', command);
  await vi.waitUntil(() => editor.received.messages.length > 0);
  expect([edit, editor.received.messages]).toEqual([undefined, [expect.stringContaining('cannot create a file')]]);
});

test('no edit is pushed to an editor that takes none', async () => {
  const editor = await editorWith({});
  expect([await save(editor), editor.received.edits]).toEqual([
    { refused: expect.stringContaining('does not let') },
    [],
  ]);
});

test('a completion is plain text, where snippets are not supported', async () => {
  const editor = await editorWith(
    {},
    '[{"name": "a", "input_schema": {"type": "object", "properties": {"b": {"x": 1}}}}, ]',
  );
  const textsAt = async (at) =>
    (await editor.ask('textDocument/completion', 'tools.json', { at })).items.map(({ textEdit }) => textEdit.newText);
  const texts = [...(await textsAt(']')), ...(await textsAt('x"'))];
  expect(texts.join()).toContain('"mcp_server_name": ""');
  expect(texts.join()).not.toMatch(/\$\d|\$\{|\\\$/);
});
