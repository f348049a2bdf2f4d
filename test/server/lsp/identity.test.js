import { describe, expect, test } from 'vitest';
import { request, tool } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { startEditor } from '../../support/language-client.js';

const oneALine = (...tools) => `[\n${tools.map((each) => JSON.stringify(each)).join(',\n')}\n]`;
const TWINS = oneALine(
  tool({ description: 'Track the first of all parcels.' }),
  tool({ description: 'Track the second of all parcels.' }),
);

async function opened(name, content, options) {
  const editor = await startEditor(options);
  await editor.open(name, content, name.endsWith('.yaml') ? 'yaml' : 'json');
  return editor;
}

describe('of two entries with one name, the second', () => {
  test('is the one that its lens defers, once for two quick clicks', async () => {
    const editor = await opened('a.json', TWINS);
    const { command } = (await editor.ask('textDocument/codeLens', 'a.json')).findLast(
      (lens) => lens.command.title === 'Defer',
    );
    const clicks = [1, 2].map(() => editor.connection.sendRequest('workspace/executeCommand', command));
    await clicks[0];
    const after = editor.after(editor.received.edits[0], 'a.json');
    await editor.replace('a.json', TWINS, after);
    await clicks[1];
    expect(JSON.parse(after).map((each) => each.defer_loading)).toEqual([undefined, true]);
    expect(editor.received.edits).toHaveLength(1);
  });

  test('is the one that a hover describes', async () => {
    const editor = await opened('a.json', TWINS);
    const { contents } = await editor.ask('textDocument/hover', 'a.json', { position: { line: 2, character: 12 } });
    expect(contents.value).toContain('second');
  });

  test('is the one that a result reveals', async () => {
    const editor = await opened('a.json', TWINS);
    const {
      tools: [{ name, index }],
    } = await editor.ask('toolwright/preview', 'a.json', { search: { mode: 'bm25', text: 'second' } });
    expect((await editor.ask('toolwright/locateTool', 'a.json', { name, index })).range.start.line).toBe(2);
  });

  test('is not guessed at once both have moved', async () => {
    const editor = await opened('a.json', TWINS);
    const answer = await editor.ask('toolwright/setDeferred', 'a.json', {
      name: 'track_parcel',
      index: 5,
      deferred: true,
    });
    expect(answer.refused).toMatch('have moved');
  });
});

test.each([
  ['one whole line', 2, 'Defer "a.b"'],
  ['many lines', 4, 'Defer 3 tools'],
])('with %s selected, Defer comes first and is about those tools', async (_selection, endLine, title) => {
  const editor = await opened('a.json', oneALine(...['a.b', 'c.d', 'e.f', 'g.h'].map((name) => tool({ name }))));
  const range = { start: { line: 1, character: 0 }, end: { line: endLine, character: 0 } };
  const actions = await editor.ask('textDocument/codeAction', 'a.json', { range, context: { diagnostics: [] } });
  expect(actions[0]).toMatchObject({ title, kind: 'quickfix' });
  expect(actions.filter(({ diagnostics, isPreferred }) => diagnostics ?? isPreferred)).toEqual([]);
});

test.each([
  ['[', 'tool'],
  ['[]', 'tool'],
  ['[{"', 'input_schema'],
  ['{"tools": [', 'tool'],
])('a new tools.json is completed after %s', async (text, label) => {
  const editor = await opened('tools.json', text);
  const position = { line: 0, character: text.replace(']', '').length };
  expect((await editor.ask('textDocument/completion', 'tools.json', { position })).items).toContainEqual(
    expect.objectContaining({ label }),
  );
  await editor.open('colours.json', '[');
  expect(
    await editor.ask('textDocument/completion', 'colours.json', { position: { line: 0, character: 1 } }),
  ).toBeNull();
});

test('a rename in YAML changes the key of a map, and the searches beside it', async () => {
  const text = `tools:\n  scan: # kept\n    description: Scan a box.\n    parameters: {type: object}\nsearches:\n- {query: box, expect: ['scan']}\n`;
  const editor = await opened('a.yaml', text);
  expect((await editor.ask('textDocument/prepareRename', 'a.yaml', { at: 'scan' })).range).toEqual(
    editor.rangeOf('a.yaml', 'scan'),
  );
  const edit = await editor.ask('textDocument/rename', 'a.yaml', { at: 'scan', newName: 'scan_box' });
  expect(editor.after(edit, 'a.yaml')).toBe(text.replaceAll('scan', 'scan_box'));
});

test('a rename in a batch reaches every request', async () => {
  const text = toText([request([tool()]), request([tool()], { tool_choice: { type: 'tool', name: 'track_parcel' } })]);
  const editor = await opened('a.json', text);
  const edit = await editor.ask('textDocument/rename', 'a.json', { at: 'track_parcel', newName: 'trace' });
  expect(editor.after(edit, 'a.json')).toBe(text.replaceAll('track_parcel', 'trace'));
});

test('YAML has its syntax errors reported, and a recording says why it is not checked', async () => {
  const editor = await opened('a.yaml', '- name: a\n  input_schema: {type: object}\n- name: "b\n  strict: true\n');
  expect(await editor.codes('a.yaml')).toContain('syntax-error');
  await editor.open('b.json', { body: JSON.stringify(request([tool()])) });
  expect(await editor.diagnostics('b.json')).toMatchObject([
    { message: expect.stringContaining('inside a string'), range: editor.rangeOf('b.json', '"body"') },
  ]);
});
