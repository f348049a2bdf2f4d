import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { BM25, CACHED, DEFERRED, manyTools, otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { startEditor } from '../../support/language-client.js';

const FILE = 'tools.json';
const FAULTY = [BM25, tool({ ...DEFERRED, ...CACHED })];
const SEARCHES = { catalog: FILE, searches: [{ query: 'arrive', expect: ['track_parcel'] }] };
const actionsAt = (editor, at, only) =>
  editor.ask('textDocument/codeAction', FILE, { at, context: { diagnostics: [], only } });

describe('diagnostics', () => {
  test('are pulled, follow edits, and link to their rule on disk', async () => {
    const editor = await startEditor();
    await editor.open(FILE, FAULTY);
    const [{ code, range, codeDescription }] = await editor.diagnostics(FILE);
    expect([code, range]).toEqual(['deferred-cache-control', editor.rangeOf(FILE, '"cache_control"')]);
    const [, line] = codeDescription.href.split('#L');
    expect(readFileSync(fileURLToPath(codeDescription.href), 'utf8').split('\n')[line - 1]).toBe(`### ${code}`);
    await editor.replace(FILE, 'true', 'false');
    expect(await editor.codes(FILE)).toEqual([]);
  });

  test('are pushed to a client that cannot pull, the slow rules after the quick ones', async () => {
    const editor = await startEditor({ capabilities: {} });
    await editor.open(FILE, [BM25, tool({ description: 'TODO', ...DEFERRED })]);
    await expect
      .poll(() => editor.received.pushed.map(({ diagnostics }) => diagnostics.map(({ code }) => code)), {
        timeout: 10_000,
      })
      .toEqual([['weak-description'], ['unfindable-tool', 'weak-description']]);
  });

  test("leave syntax errors to the editor's JSON support, except in JSON Lines", async () => {
    const editor = await startEditor();
    const text = `${JSON.stringify(tool({ name: 'a.b' }))}\n{"name": `;
    await Promise.all([editor.open('a.json', text), editor.open('a.jsonl', text, 'jsonl')]);
    expect([await editor.codes('a.json'), await editor.codes('a.jsonl')]).toEqual([
      ['invalid-name'],
      ['invalid-name', 'syntax-error'],
    ]);
  });

  test('stop at 1,000, errors first and then what is in view, and count the rest', async () => {
    const editor = await startEditor();
    await editor.open(FILE, [
      BM25,
      otherTool(),
      ...manyTools(1200, { description: '', ...DEFERRED }),
      tool({ name: 'a.b', ...DEFERRED }),
    ]);
    const all = await editor.diagnostics(FILE);
    await editor.connection.sendNotification('toolwright/viewport', {
      uri: editor.uri(FILE),
      line: editor.rangeOf(FILE, 'track_parcel_1190').start.line,
    });
    expect((await editor.diagnostics(FILE))[1].message).toContain('track_parcel_1190');
    expect([all.length, all[0].code, all.at(-1).message]).toEqual([
      1000,
      'invalid-name',
      expect.stringMatching(/^[\d,]+ more findings/),
    ]);
  });

  test('hold no more hints than can be underlined', async () => {
    const editor = await startEditor({ files: { 'toolwright.json': { rules: { 'weak-description': 'hint' } } } });
    await editor.open(FILE, [BM25, ...manyTools(700, { description: '', ...DEFERRED })]);
    const all = await editor.diagnostics(FILE);
    expect([all.length, all.at(-1).message]).toEqual([501, expect.stringMatching(/^\d+ more findings/)]);
  });

  test('follow toolwright.json on disk', async () => {
    const editor = await startEditor();
    await editor.open(FILE, [tool({ description: '' })]);
    expect(await editor.codes(FILE)).toEqual(['weak-description']);
    editor.write('toolwright.json', { rules: { 'weak-description': 'off' } });
    await editor.connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: editor.uri('toolwright.json'), type: 1 }],
    });
    await expect.poll(() => editor.received.refreshes).toBeGreaterThan(0);
    expect(await editor.codes(FILE)).toEqual([]);
  });

  test("of saved searches follow the catalog's unsaved text", async () => {
    const editor = await startEditor({ files: { [FILE]: [BM25, tool(DEFERRED)] } });
    await Promise.all([editor.open('tools.searches.json', SEARCHES), editor.open(FILE)]);
    expect(await editor.codes('tools.searches.json')).toEqual([]);
    await editor.replace(FILE, 'arrive', 'come');
    await expect.poll(() => editor.codes('tools.searches.json'), { timeout: 10_000 }).toEqual(['unmet-expectation']);
    await editor.replace(FILE, 'track_parcel', 'trace_parcel');
    expect(await editor.codes('tools.searches.json')).toContain('unknown-tool-name');
  });
});

describe('code actions', () => {
  test('put the safe fix first, and resolve to a versioned edit', async () => {
    const editor = await startEditor();
    await editor.open(FILE, FAULTY);
    const [first, ...others] = await actionsAt(editor, '"cache_control"');
    expect([first.title, first.isPreferred, others.some(({ isPreferred }) => isPreferred)]).toEqual([
      `Move the breakpoint to "${BM25.name}"`,
      true,
      false,
    ]);
    const { edit } = await editor.connection.sendRequest('codeAction/resolve', first);
    expect([JSON.parse(editor.after(edit, FILE)), edit.documentChanges[0].textDocument.version]).toEqual([
      [{ ...BM25, ...CACHED }, tool(DEFERRED)],
      1,
    ]);
  });

  test('made for an older version are refused', async () => {
    const editor = await startEditor();
    await editor.open(FILE, FAULTY);
    const [action] = await actionsAt(editor, '"cache_control"');
    await editor.replace(FILE, 'Track', 'Follow');
    await expect(editor.connection.sendRequest('codeAction/resolve', action)).rejects.toThrow('has changed');
  });

  test('carry their edits for a client that cannot resolve: fix-all, and a new toolwright.json', async () => {
    const workspaceEdit = { documentChanges: true, resourceOperations: ['create'] };
    const editor = await startEditor({ capabilities: { workspace: { workspaceEdit } } });
    await editor.open(FILE, [BM25, tool({ deferLoading: true, description: '' })]);
    const [fixAll] = await actionsAt(editor, '[', ['source.fixAll']);
    expect(JSON.parse(editor.after(fixAll.edit, FILE))[1]).toEqual(tool({ description: '', ...DEFERRED }));
    const [ignore] = await actionsAt(editor, '""', ['quickfix']);
    expect(JSON.parse(editor.after(ignore.edit, 'toolwright.json'))).toEqual({
      ignore: { 'weak-description': ['track_parcel'] },
    });
  });
});

test('definition, references and rename reach the request, the saved searches and the settings', async () => {
  const messages = [
    {
      role: 'user',
      content: [{ type: 'tool_result', content: [{ type: 'tool_reference', tool_name: 'track_parcel' }] }],
    },
  ];
  const catalog = request([tool(), otherTool()], { messages, tool_choice: { type: 'tool', name: 'track_parcel' } });
  const files = {
    [FILE]: catalog,
    'checks/a.searches.json': { ...SEARCHES, catalog: `../${FILE}` },
    'smoke.json': SEARCHES,
    'toolwright.json': { keepLoaded: ['track_parcel', 'track_*'] },
  };
  const editor = await startEditor({ files });
  await Promise.all([editor.open(FILE), editor.open('toolwright.json')]);
  expect(await editor.ask('textDocument/definition', 'toolwright.json', { at: 'track_parcel' })).toEqual({
    uri: editor.uri(FILE),
    range: editor.rangeOf(FILE, '"track_parcel"'),
  });
  expect(
    await editor.ask('textDocument/references', FILE, { at: 'track_parcel', context: { includeDeclaration: false } }),
  ).toHaveLength(5);

  const edit = await editor.ask('textDocument/rename', FILE, { at: 'track_parcel', newName: 'follow' });
  for (const [name, content] of Object.entries(files))
    expect(editor.after(edit, name)).toBe(toText(content).replaceAll('track_parcel', 'follow'));
  await expect(editor.ask('textDocument/rename', FILE, { at: 'track_parcel', newName: 'print_label' })).rejects.toThrow(
    'already named',
  );
  expect(await editor.connection.sendRequest('workspace/symbol', { query: 'prlab' })).toMatchObject([
    { name: 'print_label' },
  ]);
});

test('a rename that would reach only some files is refused', async () => {
  const editor = await startEditor({
    files: {
      [FILE]: [tool()],
      'tools.searches.json': toText(SEARCHES).slice(0, -1),
      'toolwright.json': { keepLoaded: ['track_parcel'] },
    },
  });
  const renameIn = async (name) => {
    await editor.open(name);
    return editor.ask('textDocument/rename', name, { at: 'track_parcel', newName: 'follow' });
  };
  await expect(renameIn('toolwright.json')).rejects.toThrow('Open its catalog');
  await expect(renameIn(FILE)).rejects.toThrow('tools.searches.json. It is not valid JSON');
});

test('renaming the second of two tools with one name leaves the first', async () => {
  const editor = await startEditor();
  await editor.open(FILE, [tool(), { description: 'Second.', name: 'track_parcel', input_schema: {} }]);
  const { end } = editor.rangeOf(FILE, '"Second.",\n    "name": "track');
  const edit = await editor.ask('textDocument/rename', FILE, { position: end, newName: 'follow' });
  expect(JSON.parse(editor.after(edit, FILE)).map(({ name }) => name)).toEqual(['track_parcel', 'follow']);
});

test('a code lens toggles its tool, and lenses can be switched off', async () => {
  const editor = await startEditor();
  await editor.open(FILE, [BM25, tool()]);
  const [cost, { command }] = await editor.ask('textDocument/codeLens', FILE);
  expect([cost.command.title, command.title]).toEqual([expect.stringMatching(/^≈\d+ tokens, loaded$/), 'Defer']);
  await editor.connection.sendRequest('workspace/executeCommand', command);
  expect(JSON.parse(editor.after(editor.received.edits[0], FILE))).toEqual([BM25, tool(DEFERRED)]);
  await editor.connection.sendNotification('workspace/didChangeConfiguration', {
    settings: { toolwright: { codeLens: false } },
  });
  expect(await editor.ask('textDocument/codeLens', FILE)).toEqual([]);
});

test('a search is saved beside its catalog', async () => {
  const editor = await startEditor();
  await editor.open(FILE, [BM25, tool(DEFERRED)]);
  await editor.ask('toolwright/saveSearch', FILE, {
    search: { mode: 'bm25', text: 'arrive' },
    expect: ['track_parcel'],
  });
  expect(JSON.parse(editor.after(editor.received.edits[0], 'tools.searches.json'))).toEqual(SEARCHES);
});
