import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../../../support/code-samples.js';
import { openCode, toolsOf, unreadIn } from '../../../support/code.js';
import { findings, replace } from '../../../support/documents.js';
import { checkerFor } from '../../../support/features.js';
import { project } from '../../../support/project.js';

const CANNOT_PARSE = expect.stringContaining('cannot parse the code here');
const NO_SLOW_RULES = ({ checkWithIndex }) => !checkWithIndex;

/** What half-typed code between `track` and `cancel` must not change. */
function besideTheMiddle(document) {
  const checker = checkerFor(document);
  checker.rules = checker.rules.filter(NO_SLOW_RULES);
  const { track, cancel } = toolsOf(document);
  const found = findings(document);
  return {
    track,
    cancel,
    errors: found.filter(({ severity }) => severity === 'error'),
    advice: found.filter(({ text }) => /^\W*(Tracks|Cancels) a parcel/.test(text)).map(({ rule }) => rule),
  };
}

/** The places after which a word or a mark is complete. */
const pausesIn = (text) => Array.from(text.matchAll(/\w+|\S/g), ({ index, 0: token }) => index + token.length);

describe.each(Object.entries(SAMPLES))('%s', (_label, { fileName, before, middle, after }) => {
  const read = (text) => openCode({ [fileName]: before + text + after });

  test('the other tools stay as they are while one is typed', async () => {
    const document = await read('\n\n');
    const expected = besideTheMiddle(document);
    expect(expected.advice).not.toEqual([]);
    let typed = 0;
    for (const pause of pausesIn(middle)) {
      replace(document, before.length + typed, before.length + typed, middle.slice(typed, pause));
      typed = pause;
      expect(besideTheMiddle(document), middle.slice(0, pause)).toEqual(expected);
    }
    expect(toolsOf(document)).toEqual(toolsOf(await read(middle)));
    expect(unreadIn(document)).toEqual([]);
  });

  test('a file that lacks a closing mark keeps its other tools, and says that it is not whole', async () => {
    const expected = besideTheMiddle(await read(middle));
    for (const { index, 0: mark } of middle.matchAll(/[)\]}]|(?:`|"""|'|")(?=[,)\n])|(?<=\S),(?=\n$)|:(?=\n *""")/g)) {
      const text = middle.slice(0, index) + middle.slice(index + mark.length);
      const document = await read(text);
      expect(besideTheMiddle(document), text).toEqual(expected);
      expect(unreadIn(document), text).toEqual([CANNOT_PARSE]);
    }
  });

  test('lines may end as they do on Windows', async () => {
    const half = middle.slice(0, middle.indexOf('Books'));
    const document = await openCode({ [fileName]: `${before}${half}\n${after}`.replaceAll('\n', '\r\n') });
    expect(besideTheMiddle(document)).toEqual(besideTheMiddle(await read(middle)));
  });
});

const TRACK = "server.tool('track', 'Tracks a parcel.', {}, track);\n";

test.each([
  ['a function', 'server.ts', `export function register(server) {\n  ${TRACK}\n`],
  ['a list', 'tools.py', 'TOOLS = [\n    {"name": "track", "description": "Tracks.", "input_schema": {}},\n\nrun()\n'],
])('%s that is not closed keeps the tools in it', async (_label, fileName, text) => {
  const document = await openCode({ [fileName]: text });
  expect(Object.keys(toolsOf(document))).toEqual(['track']);
  expect(unreadIn(document)).toEqual([CANNOT_PARSE]);
});

const DEFINED = '\n@mcp.tool()\ndef track(id: str):\n    """Tracks a parcel."""\n';

test.each([
  [
    'a comma between arguments',
    'server.ts',
    `server.registerTool(\n  'book',\n  {\n    description: 'Books.',\n  }\n  async (input: z.infer<typeof Booking>) => {\n    const id = await book(input);\n    return {\n      content: [{ type: 'text' as const, text: id }],\n    };\n  }\n);\n${TRACK}`,
  ],
  [
    'a comma after a name',
    'server.py',
    `def book(id):\n    data = {\n        "id": id\n        "kind": None,\n    }\n    return data\n${DEFINED}`,
  ],
  [
    'a quote in the first of several clauses',
    'server.py',
    `def book(id):\n    try:\n        if hasattr(id, "kind) and id.kind:\n            return 1\n        elif id:\n            return 2\n        else:\n            return 3\n    except Exception:\n        return 4\n${DEFINED}`,
  ],
])('the next tool is whole where %s is missing', async (_label, fileName, text) => {
  expect(toolsOf(await openCode({ [fileName]: text })).track?.unknown).toEqual([]);
});

test('several tools may be half typed at once', async () => {
  const text = `server.tool('one', 'Half\n${TRACK}server.tool('two', \`Half\n${TRACK.replace('track', 'trace')}`;
  expect(Object.keys(toolsOf(await openCode({ 'server.ts': text })))).toEqual(['track', 'trace']);
});

test('a tool whose handler is half typed is still wholly known', async () => {
  const text = "server.tool('track', 'Tracks a parcel.', {}, () => {\n  log('half\n  const x = = 1;\n});\n";
  expect(toolsOf(await openCode({ 'server.ts': text })).track.unknown).toEqual([]);
});

test('a half-typed decorator does not fall to the next function', async () => {
  const text = 'from mcp import mcp\n\n@mcp.tool(name="book")\ndef book(id: str\n\ndef helper():\n    """No tool."""\n';
  expect(toolsOf(await openCode({ 'server.py': text }))).toEqual({});
});

test('a request is not blamed for a tool that is half typed', async () => {
  const text = `const tools = [{ name: 'track', input_schema: { type: 'object' }, defer_loading: true }];
tools.push({ name: 'book', input_schema: { type: 'obj
client.messages.create({ tools, tool_choice: { type: 'tool', name: 'book' } });
`;
  expect(findings(await openCode({ 'agent.ts': text })).filter(({ severity }) => severity === 'error')).toEqual([]);
});

describe('a syntax error is reported', () => {
  test.each([
    ['between arguments', { 'server.ts': "server.tool('track', 'Tracks a parcel.' {}, track);" }],
    ['where it hides the only tool', { 'server.py': '@mcp.tool()\ndef (id):\n    """Tracks a parcel."""\n' }],
    [
      'in a constant that a tool uses',
      { 'server.ts': `const TEXT = 'Tracks.' 'a';\n\n${TRACK.replace(/'Tr.*'/, 'TEXT')}` },
    ],
    [
      'in a file that only lends a constant',
      {
        'server.ts': `import { TEXT } from './texts';\n${TRACK.replace(/'Tr.*'/, 'TEXT')}`,
        'texts.ts': "export const TEXT = 'Tracks a\n",
      },
    ],
  ])('%s', async (_label, files) => {
    expect(unreadIn(await openCode(files))).toEqual([CANNOT_PARSE]);
  });

  test('on its line, and makes "check" exit with 2', async () => {
    const { run } = project({ 'package.json': {}, 'server.ts': `${TRACK}\nserver.tool('book', 'Books\n` });
    const { code, out } = await run('check');
    expect(out).toMatch(/3:1.*cannot parse/);
    expect(code).toBe(2);
  });
});

test.each([
  ['server.ts', 'export type * as shapes from "./shapes";\ninterface Box<in out T> {}\n'],
  ['server.tsx', "const Note = () => <p>Don't</p>;\ninterface Box<in out T> {}\n"],
])('valid code that the grammar lacks is passed over, far from the tools in %s', async (fileName, code) => {
  const document = await openCode({ [fileName]: `${code}\n${TRACK}` });
  expect(document.home.gathering.codeAt(document.path).file.faults).not.toEqual([]);
  expect(unreadIn(document)).toEqual([]);
  expect(toolsOf(document).track.unknown).toEqual([]);
});

test('a type that the grammar lacks is passed over, even beside a sign of tools', async () => {
  const code = 'export function load(): Promise<{ tools?: import("./config.js").ToolConfig[] } | null> {}';
  expect(unreadIn(await openCode({ 'server.ts': `${code}\n${TRACK}` }))).toEqual([]);
});
