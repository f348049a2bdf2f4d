// The language server starts no program. It is handed their output, and shows findings in any language.
import { expect, test, vi } from 'vitest';
import { mcpTool } from '../../../server/src/rules/samples.ts';
import { startEditor } from '../../support/language-client.js';

const FILES = {
  'toolwright.json': { sources: [{ mcp: 'serve', code: 'src' }] },
  'src/tools.go': 'add("print_label",\n  "TODO")',
  'src/server.ts': "server.tool('book_pickup', 'TBD', {}, book);",
};
const TOOLS = [
  mcpTool({ name: 'print_label', description: 'TODO' }),
  mcpTool({ name: 'book_pickup', description: 'TBD' }),
];

async function withPrograms(files = FILES) {
  const editor = await startEditor({ files });
  const states = () => editor.connection.sendRequest('toolwright/programs', { uris: [editor.uri('toolwright.json')] });
  const [program] = await states();
  const pushedTo = (name) =>
    editor.received.pushed
      .findLast(({ uri }) => uri === editor.uri(name))
      ?.diagnostics.filter(({ code }) => code !== 'unfindable-tool')
      .map(({ code, range }) => `${range.start.line + 1} ${code}`);
  return {
    ...editor,
    program,
    states,
    hand: (tools) =>
      editor.connection.sendRequest('toolwright/setOutput', { program, output: { text: JSON.stringify({ tools }) } }),
    shows: (name, expected) => vi.waitFor(() => expect(pushedTo(name)).toEqual(expected), { timeout: 20_000 }),
  };
}

test('pushes findings to files that are not open, and takes them back', async () => {
  const editor = await withPrograms();
  await editor.shows('toolwright.json', ['4 unread-code']);
  await editor.hand(TOOLS);
  await editor.shows('src/tools.go', ['2 weak-description']);
  await editor.shows('toolwright.json', []);
  await editor.hand([TOOLS[1]]);
  await editor.shows('src/tools.go', []);
});

test('a file that opens has its findings once, with lenses, and they follow its text', async () => {
  const editor = await withPrograms();
  await editor.hand(TOOLS);
  await editor.shows('src/server.ts', ['1 weak-description']);
  await editor.open('src/server.ts', undefined, 'typescript');
  await editor.shows('src/server.ts', []);
  await editor.replace('src/server.ts', 'server.tool', '\n\nserver.tool');
  expect(await editor.diagnostics('src/server.ts')).toContainEqual(
    expect.objectContaining({ code: 'weak-description', range: editor.rangeOf('src/server.ts', "'TBD'") }),
  );
  expect(await editor.ask('textDocument/codeLens', 'src/server.ts')).toMatchObject([
    { command: { title: expect.stringContaining('deferred') } },
  ]);
  expect(await editor.ask('toolwright/summary', '.')).toMatchObject({ toolCount: 2 });
});

test('the version of the code changes with its files, and with no others', async () => {
  const editor = await withPrograms();
  editor.write('notes.txt', 'Unrelated.');
  editor.write('src/__pycache__/a.pyc', 'Built.');
  expect(await editor.states()).toEqual([editor.program]);
  editor.write('src/more.go', 'package tools');
  expect((await editor.states())[0].codeVersion).not.toBe(editor.program.codeVersion);
});

test('the output of a command does not pass for that of an edited one', async () => {
  const editor = await withPrograms();
  await editor.open('toolwright.json');
  await editor.hand(TOOLS);
  expect(await editor.codes('toolwright.json')).toEqual([]);
  await editor.replace('toolwright.json', 'serve', 'serve --all');
  expect(await editor.codes('toolwright.json')).toEqual(['unread-code']);
});

test('a tool is not renamed to a name that the prefix would change', async () => {
  const sources = [{ mcp: 'serve', code: 'src', prefix: 'book' }];
  const editor = await withPrograms({ ...FILES, 'toolwright.json': { sources } });
  await editor.hand(TOOLS);
  await editor.open('src/server.ts', undefined, 'typescript');
  const rename = (newName) => editor.ask('textDocument/rename', 'src/server.ts', { at: 'book_pickup', newName });
  await expect(rename('collect')).rejects.toThrow('"prefix"');
  expect(editor.after(await rename('book_visit'), 'src/server.ts')).toContain("'book_visit'");
});
