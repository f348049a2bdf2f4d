// The tools that a program lists, and where their findings stand in its code.
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findingsWithPrograms } from '../../../../server/src/features/check/of-programs.ts';
import { editFor, fixesOf } from '../../../../server/src/features/check/fixes.ts';
import { placeAll } from '../../../../server/src/features/check/placing.ts';
import { mcpTool, tool } from '../../../../server/src/rules/samples.ts';
import { applyEdits } from '../../../../server/src/text/edits.ts';
import { prepared } from '../../../support/documents.js';
import { withProgram } from '../../../support/programs.js';

async function checked(rule, options) {
  const settings = await prepared(withProgram(options));
  const all = findingsWithPrograms(settings.workspace, settings);
  return placeAll(
    settings,
    all.filter((finding) => finding.rule.id === rule),
  ).map((finding) => {
    const { path, buffer } = settings.fileOf(finding.span);
    const { start, end } = finding.span;
    return {
      at: `${basename(path)}:${buffer.positionAt(start).line + 1} ${buffer.slice(start, end)}`,
      message: finding.message,
      fixed: fixesOf(settings, finding).map((fix) =>
        editFor(settings, finding, fix).map(({ document, edits }) => applyEdits(document.buffer.text, edits)),
      ),
    };
  });
}

const places = async (rule, tools, files, program) =>
  (await checked(rule, { runs: [tools], files, program })).map(({ at }) => at);
const weak = (name, description = 'TODO') => mcpTool({ name, description });
const withArgument = (name, schema) => ({
  ...mcpTool({ name }),
  inputSchema: { type: 'object', properties: { id: schema } },
});
const ON_SETTING = 'toolwright.json:4 "list-tools"';

describe('in a language that is not parsed', () => {
  test('tools that share a description each have the one beside their name', async () => {
    const files = { 'tools.go': 'add("book_pickup",\n  "TODO")\n// TODO\n\n\nadd("print_label",\n  "TODO")' };
    expect(await places('weak-description', [weak('print_label'), weak('book_pickup')], files)).toEqual([
      'tools.go:2 TODO',
      'tools.go:7 TODO',
    ]);
  });

  test.each([
    ['concatenation', 'x := "Track the " +\n  "parcel"', '1 Track the " +\n  "parcel'],
    ['an escape', 'x = "Track\\nthe\\tparcel"', '1 Track\\nthe\\tparcel'],
    ['a doc comment and CRLF', '\r\n/// Track the\r\n/// parcel\r\nfn other() {}', '2 Track the\r\n/// parcel'],
  ])('a description is found through %s', async (_title, text, expected) => {
    expect(await places('weak-description', [weak('track', 'Track\nthe parcel.')], { 'a.rs': text })).toEqual([
      `a.rs:${expected}`,
    ]);
  });

  test('code comes before documentation and tests that quote it', async () => {
    const text = '"print_label", "TODO"';
    const files = { 'README.md': text, 'a_test.go': text, 'z.go': text };
    expect(await places('weak-description', [weak('print_label')], files)).toEqual(['z.go:1 TODO']);
  });

  test('a name that another description mentions is not its definition', async () => {
    const files = { 'a.go': '{"other", "Not a.b: TODO"}\n{Name: "a.b",\n\n Description: "TODO"}' };
    expect(await places('invalid-name', [weak('a.b')], files)).toEqual(['a.go:2 a.b']);
  });

  test('a computed description falls back to the name, and a computed name to the settings', async () => {
    const files = { 'a.rs': 'fn print_label() {}\nfn search() {}\n"print-label-twice"' };
    const tools = ['print_label', 'search', 'print-label'].map((name) => weak(name));
    expect(await places('weak-description', tools, files)).toEqual(['a.rs:1 print_label', ON_SETTING, ON_SETTING]);
  });

  test('a name in a comment gives way to a method, also one in Pascal case', async () => {
    const files = { 'a.cs': '// See getSize and print_label.\nvoid getSize() {}\nvoid PrintLabel() {}' };
    expect(await places('weak-description', [weak('getSize'), weak('print_label')], files)).toEqual([
      'a.cs:2 getSize',
      'a.cs:3 PrintLabel',
    ]);
  });

  test('a fault in an argument stands on its key, within its own tool', async () => {
    const files = { 'a.go': 'add("one", {"id": x})\nadd("two", computed)\nadd("three", {\n"id": x})' };
    const tools = ['one', 'two', 'three'].map((name) => withArgument(name, { type: 'str' }));
    expect(await places('invalid-schema', tools, files)).toEqual(['a.go:1 id', 'a.go:2 two', 'a.go:4 id']);
  });

  test('the name is looked for without the prefix of the settings', async () => {
    const program = { command: 'list-tools', code: '.', prefix: 'shop' };
    const [finding] = await checked('invalid-name', { runs: [[weak('a.b')]], files: { 'a.go': '"a.b"' }, program });
    expect(finding).toMatchObject({ at: 'a.go:1 a.b', message: expect.stringContaining('"shop_a.b"'), fixed: [] });
  });

  test('without "code", nothing is looked for', async () => {
    const files = { 'a.go': '"print_label", "TODO"' };
    expect(await places('weak-description', [weak('print_label')], files, { command: 'list-tools' })).toEqual([
      ON_SETTING,
    ]);
  });
});

describe('in TypeScript', () => {
  const server = (type) =>
    `const tools = [{ name: 'one', description: describe(),\n inputSchema: { type: 'object', properties: { id: { type: '${type}' } } } }];`;
  const listed = [withArgument('one', { type: 'str' })];

  test('a finding stands on its keyword, and is fixed there', async () => {
    expect(await checked('invalid-schema', { runs: [listed], files: { 'a.ts': server('str') } })).toMatchObject([
      { at: "a.ts:2 'str'", fixed: [[server('string')]] },
    ]);
  });

  test('no fix is offered for code that has changed since the run', async () => {
    expect(await checked('invalid-schema', { runs: [listed], files: { 'a.ts': server('integer') } })).toMatchObject([
      { at: "a.ts:2 'integer'", fixed: [] },
    ]);
  });

  test('a part that the reader cannot tell is checked as it was listed, and placed by its text', async () => {
    const files = { 'a.ts': `${server('string')}\nconst describe = () => texts.get(1) ?? 'Not yet written';` };
    expect(await places('weak-description', [weak('one', 'Not yet written')], files)).toEqual([
      'a.ts:3 Not yet written',
    ]);
  });

  test('two tools with one name and one description each have their own definition', async () => {
    const written = "{ name: 'one', description: 'TODO', inputSchema: { type: 'object' } }";
    const files = { 'a.ts': `const tools = [${written},\n${written}];` };
    expect(await places('duplicate-name', [weak('one'), weak('one')], files)).toEqual(["a.ts:2 'one'"]);
  });

  test('a finding outside the name, the description and the schema stands on its key', async () => {
    const files = { 'a.ts': server('string').replace('inputSchema', 'annotations: { defer_loading: true }, $&') };
    const tools = [mcpTool({ name: 'one', annotations: { defer_loading: true } })];
    expect(await places('ignored-deferral-flag', tools, files)).toEqual(['a.ts:2 defer_loading']);
  });

  test('a tool that is in the code and was not listed is not in the catalog', async () => {
    expect(await places('invalid-schema', [mcpTool()], { 'a.ts': server('str') })).toEqual([]);
  });
});

describe('a second run', () => {
  const [a, b] = [mcpTool({ name: 'a' }), mcpTool({ name: 'b' })];
  const differences = async (...runs) =>
    (await checked('unstable-listing', { runs })).map(({ message }) => message.split(' when')[0]);

  test.each([
    [[a, b], [a, b], []],
    [[a, b], [b, a], ['The list of tools came in another order']],
    [[a, b], [a], ['The list of tools was different']],
    [[a], 'Not a list.', ['The list of tools was different']],
    [[a], [{ ...a, description: 'Now.' }], ['"description" of "a" was different']],
    [
      [withArgument('a', { type: 'string', title: 'Id' })],
      [withArgument('a', { title: 'Id', type: 'string' })],
      ['"properties.id" of "a" came in another order'],
    ],
  ])('case %#', async (first, second, expected) => {
    expect(await differences(first, second)).toEqual(expected);
  });
});

describe('what a command prints', () => {
  const names = async (text) =>
    (await prepared(withProgram({ runs: [text] }))).home.catalog.entries.map(
      ({ name, loading }) => `${name} ${loading}`,
    );

  test.each([
    ['a list', [tool()], ['track_parcel loaded']],
    ['lines', `${JSON.stringify(tool())}\n${JSON.stringify(tool({ name: 'b' }))}`, ['track_parcel loaded', 'b loaded']],
    ['YAML', '- name: a\n  input_schema: {type: object}', ['a loaded']],
    [
      "MCP's format",
      { tools: [mcpTool(), mcpTool({ name: 'b', _meta: { 'anthropic/alwaysLoad': true } })] },
      ['track_parcel deferred', 'b loaded'],
    ],
  ])('may be %s', async (_title, text, expected) => {
    expect(await names(text)).toEqual(expected);
  });

  test.each([
    ['', 'It is empty'],
    ['Starting.', 'starts with "Starting."'],
    [`[${JSON.stringify(tool())}, {"name": `, 'not valid JSON'],
    [['a', 'b'].map((name) => JSON.stringify({ messages: [], tools: [tool({ name })] })).join('\n'), '2 sets of tools'],
  ])('%j is no list of tools', async (text, cause) => {
    expect(await checked('unread-code', { runs: [text] })).toMatchObject([
      { at: ON_SETTING, message: expect.stringContaining(cause) },
    ]);
  });
});

describe('an MCP server', () => {
  const program = { mcp: 'serve', code: '.' };

  test('that lists no tools is no pass', async () => {
    expect(await checked('unread-code', { runs: [{ tools: [] }], program })).toMatchObject([
      { message: expect.stringContaining('listed no tools') },
    ]);
  });

  test('has its long instructions reported where they are written', async () => {
    const instructions = 'Always track a parcel before you cancel it. '.repeat(50);
    const files = { 'a.go': '\nstrings.Repeat("Always track a parcel before you cancel it. ", 50)' };
    expect(await places('truncated-text', { instructions, tools: [mcpTool()] }, files, program)).toEqual([
      'a.go:2 Always track a parcel before you cancel it',
    ]);
  });

  test('counts its own name, or else the prefix, towards the names of its tools', async () => {
    const runs = [{ serverInfo: { name: 's'.repeat(110) }, tools: [mcpTool()] }];
    expect(await checked('long-client-name', { runs, program })).toHaveLength(1);
    expect(await checked('long-client-name', { runs, program: { ...program, prefix: 'shop' } })).toEqual([]);
  });
});

test('a "code" folder that is not there is reported', async () => {
  expect(await places('unread-code', [mcpTool()], {}, { command: 'list-tools', code: 'gone' })).toEqual([
    'toolwright.json:5 "gone"',
  ]);
});

test.each([[{ code: '.' }], [{ mcp: 'a', command: 'b' }], [{ mcp: ' ' }], [{ mcp: 'a', cod: '.' }], [7]])(
  '%j is no source',
  async (program) => {
    expect(await checked('invalid-settings', { runs: [[mcpTool()]], program })).toHaveLength(1);
  },
);
