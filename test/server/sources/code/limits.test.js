import { describe, expect, test } from 'vitest';
import { afterChanges, openCode, toolsOf, unreadIn } from '../../../support/code.js';
import { findings } from '../../../support/documents.js';
import { project } from '../../../support/project.js';

const times = (count, make) => Array.from({ length: count }, (_none, index) => make(index));
const lines = (count, make) => `${times(count, make).join('\n')}\n`;
const tool = (description, name = 'track') => `server.tool('${name}', ${description}, {}, run);\n`;
const withSchema = (schema) => `client.messages.create({ tools: [{ name: 'track', input_schema: ${schema} }] });\n`;
const script = (text) => ({ 'server.ts': text });

/** Each constant is made of the one before, as `twice` says. */
function doubling(count, first, twice) {
  return `const c0 = ${first};\n${lines(count, (index) => `const c${index + 1} = ${twice(`c${index}`)};`)}`;
}

function reExports(count, lead) {
  return {
    'server.ts': `import { TEXT } from './m0';\n${tool('TEXT')}`,
    ...Object.fromEntries(times(count, (index) => [`m${index}.ts`, lead(index)])),
    [`m${count}.ts`]: "export const TEXT = 'Tracks.';",
  };
}

const [NESTING, STEPS, DEPTH, SIZE] = [
  '400 levels',
  '2,000,000 steps',
  '700 levels',
  '1,000,000 characters or 100 levels',
];

test.each([
  ['a long sum of strings', NESTING, 350, 5000, (count) => script(tool(times(count, () => "'a '").join(' + ')))],
  ['brackets', NESTING, 100, 20_000, (count) => script(tool(`${'('.repeat(count)}'Tracks.'${')'.repeat(count)}`))],
  [
    'a text that doubles',
    STEPS,
    10,
    100,
    (count) => script(doubling(count, "'a'", (c) => `${c} + ${c}`) + tool(`c${count}`)),
  ],
  [
    'a list that doubles',
    STEPS,
    10,
    100,
    (count) => script(doubling(count, '[1]', (c) => `[...${c}, ...${c}]`) + tool("'Tracks.'")),
  ],
  [
    'a schema that doubles',
    SIZE,
    5,
    40,
    (count) => script(doubling(count, '{}', (c) => `{ allOf: [${c}, ${c}] }`) + withSchema(`c${count}`)),
  ],
  [
    'a schema in a schema',
    SIZE,
    90,
    110,
    (count) => script(doubling(count, '{}', (c) => `{ not: ${c} }`) + withSchema(`c${count}`)),
  ],
  [
    'a chain of re-exports',
    DEPTH,
    50,
    1000,
    (count) => reExports(count, (index) => `export * from './m${index + 1}';`),
  ],
  [
    'a chain of classes',
    DEPTH,
    50,
    20_000,
    (count) =>
      script(
        `class C0 {}\n${lines(count, (index) => `class C${index + 1} extends C${index} {}`)}new C${count}();\n${tool("'Tracks.'")}`,
      ),
  ],
])('%s is read up to the limit of %s', async (_label, limit, within, beyond, filesOf) => {
  const document = await openCode(filesOf(within));
  expect(unreadIn(document)).toEqual([]);
  expect(toolsOf(document).track.unknown).toEqual([]);
  expect(unreadIn(await openCode(filesOf(beyond)))).toContainEqual(expect.stringContaining(`limit of ${limit}`));
});

test('a schema that holds itself is past the limit', async () => {
  const document = await openCode(script(`const schema = {};\nschema.not = schema;\n${withSchema('schema')}`));
  expect(unreadIn(document)).toEqual([expect.stringContaining(SIZE)]);
});

test('a file that is past a limit leaves the tools before that place, and those of other files', async () => {
  const document = await openCode({
    'server.ts': tool("'Tracks.'") + doubling(100, "'a'", (c) => `${c} + ${c}`),
    'more.ts': tool("'Books.'", 'book'),
  });
  expect(Object.keys(toolsOf(document))).toEqual(['book', 'track']);
  expect(unreadIn(document)).toEqual([expect.stringContaining(STEPS)]);
});

test('a file of over 2 MB is named, and makes "check" exit with 2', async () => {
  const { run } = project({ 'package.json': {}, 'made.ts': tool("'Tracks.'") + '// made\n'.repeat(270_000) });
  const { code, out } = await run('check');
  expect(out).toMatch(/made\.ts:1:1 .*limit of 2 MB/);
  expect(code).toBe(2);
});

describe('what would never end is unknown', () => {
  const ring = (index, step) => `m${(index + step) % 100}`;

  test.each([
    [
      'constants that import each other',
      {
        ...reExports(1, () => "import { TEXT as OTHER } from './m1';\nexport const TEXT = OTHER;"),
        'm1.ts': "export { TEXT } from './m0';",
      },
    ],
    [
      'a name that no module of a tangle has',
      reExports(100, (index) => `export * from './${ring(index, 1)}';\nexport * from './${ring(index, 2)}';`),
    ],
    [
      'the same in Python',
      {
        'server.py': 'from m0 import *\n@mcp.tool(description=TEXT)\ndef track(): pass\n',
        ...Object.fromEntries(
          times(100, (index) => [`m${index}.py`, `from ${ring(index, 1)} import *\nfrom ${ring(index, 2)} import *\n`]),
        ),
      },
    ],
    ['a function that calls itself', script(`const more = (n) => more(n + 1) + more(n + 2);\n${tool('more(0)')}`)],
  ])('%s', async (_label, files) => {
    const document = await openCode(files);
    expect(toolsOf(document).track.unknown).toEqual([['description']]);
    expect(unreadIn(document)).toEqual([]);
  });
});

test('words are added to a text that is made of endless empty ones', async () => {
  const text = doubling(100, "''", (c) => `${c} + ${c}`) + tool("c100 + 'Tracks.'");
  const change = { op: 'extend', path: ['description'], parts: ['More.'] };
  expect(afterChanges(await openCode(script(text)), change)).toBe(text.replace('Tracks.', 'Tracks. More.'));
});

test('a finding about a long list that no request sends stands at its first tool', async () => {
  const tools = lines(
    40,
    (index) => `{ name: 'track_${index}', description: 'Tracks.', input_schema: { type: 'object' } },`,
  );
  const deferred = "{ name: 'book', description: 'Books.', input_schema: { type: 'object' }, defer_loading: true }";
  const found = findings(await openCode(script(`export const tools = [\n${tools}${deferred}];`)));
  expect(found.find(({ rule }) => rule === 'too-many-loaded').text).toBe("'track_0'");
});
