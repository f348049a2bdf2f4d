import { describe, expect, test } from 'vitest';
import { applyAllFixes } from '../../../../server/src/features/check/fix-all.ts';
import { setDeferred } from '../../../../server/src/features/deferral/toggle.ts';
import { renameEverywhere } from '../../../../server/src/features/editing/rename.ts';
import { addSearchTool } from '../../../../server/src/model/deferral.ts';
import { afterChanges, openCode, outcomeOf, toolNamed, unreadIn } from '../../../support/code.js';
import { findings } from '../../../support/documents.js';
import { actionsIn } from '../../../support/features.js';
import { project } from '../../../support/project.js';

// In a sample, «old→new» is what an edit replaces. `act` gives the text after the edit, or the refusal.
const MARK = /«([^→]*)→([^»]*)»/g;
const side = (sample, group) => sample.replace(MARK, group);

async function expectEdit({ fileName, text }, act, [from, to] = ['$1', '$2']) {
  for (const sample of [text, text.replaceAll('\n', '\r\n')]) {
    expect(await act(await openCode({ [fileName]: side(sample, from) }))).toEqual(side(sample, to));
    expect(unreadIn(await openCode({ [fileName]: side(sample, to) }))).toEqual([]);
  }
}

async function expectRefusal({ fileName, text }, act, reason) {
  expect(await act(await openCode({ [fileName]: text }))).toEqual({ refused: expect.stringContaining(reason) });
}

const ts = (text, head = '') => ({ fileName: 'server.ts', text: `${head}\n${text}\n` });
const py = (text, head = '') => ({ fileName: 'server.py', text: `${head}\n${text}\n` });
const tsRequest = (tools, head) => ts(`client.messages.create({ tools: [${tools}] });`, head);
const pyRequest = (tools, head) => py(`client.messages.create(tools=[${tools}])`, head);
const tsSchema = (schema, head) => tsRequest(`{ name: 'track', input_schema: ${schema} }`, head);
const pySchema = (schema, head) => pyRequest(`{"name": "track", "input_schema": ${schema}}`, head);
const tsText = (description, head) => ts(`server.tool('track', ${description}, {}, track);`, head);
const pyText = (description, head) => pyRequest(`{"name": "track", "description": ${description}}`, head);
const docstring = (text, head = '@mcp.tool()') => py(`${head}\ndef track(id: str):\n    ${text}`);
const AI = "import { tool } from 'ai';";
const AGENT = "import { tool } from '@anthropic-ai/claude-agent-sdk';";
const LANGCHAIN = 'from langchain_core.tools import tool';
const BY_HAND = 'must be changed by hand';

const changing =
  (...changes) =>
  (document) =>
    afterChanges(document, ...changes);
const adding = (words) => changing({ op: 'extend', path: ['description'], parts: [words] });
const inSchema = (op, path, rest) => changing({ op, path: ['input_schema', ...path], ...rest });
const deferring = (deferred) => (document) =>
  outcomeOf(document, setDeferred(document, [toolNamed(document, 'track')], deferred));

describe('words', () => {
  test.each([
    ['a string', tsText("'Tracks.«→ More.»' /* why */")],
    ['an empty string', tsText("'«→More.»'")],
    ['a string with escapes', tsText(String.raw`'It\'s \u00e9.«→ More.»\n'`)],
    ['a concatenation', tsText("'Tracks ' +\n  // why\n  \"it.«→ More.»\" + ' '")],
    ['joined lines', tsText("['Tracks', 'it.«→ More.»', ''].join('\\n')")],
    ['a template', tsText('`\n  Tracks ${WHAT}«→ More.»\n`', "const WHAT = 'it';")],
    ['a constant of its own', tsText('TEXT', "const TEXT = 'Tracks.«→ More.»' as const;")],
    [
      'the argument of a wrapper',
      ts(
        "add('track', 'Tracks.«→ More.»');\nadd('book', 'Books.');",
        'const add = (name, text) => server.tool(name, `Depot: ${""}` + text, {}, run);',
      ),
    ],
    ['a tool that has none', ts("server.registerTool('track', { title: 'T'«→, description: 'More.'» }, track);")],
    ['adjacent strings', pyText('("Tracks "\n  \'it.«→ More.»\')  # why\n')],
    ['an f-string', pyText('f"Tracks {WHAT}«→ More.»"', 'WHAT = "it"')],
    ['a dedented string', pyText('dedent("""\\\n    Tracks.«→ More.»\n    """)', 'from textwrap import dedent')],
    ['a string that ends in a continued line', pyText('"""Tracks.\\\n«→ More.»"""')],
    ['a docstring', docstring('"""Tracks "it".«→ More.»"""')],
    ['a docstring with a closing line', docstring("'''\n    Tracks.«→ More.»\n    '''")],
    [
      'the prose of a docstring',
      docstring('"""\n    Tracks.\n\n    Fast.«→ More.»\n\n    Args:\n        id: Its number.\n    """'),
    ],
    ['a raw docstring', docstring('r"""Tracks \\d.«→ More.»\n\n    :param id: Its number.\n    """')],
    ['a function without a docstring', docstring('pass', '@mcp.tool«→(description="More.")»  # why')],
    ['the option that overrides a docstring', docstring('"""No."""', '@mcp.tool(description="Tracks.«→ More.»")')],
  ])('are added to %s', (_label, sample) => expectEdit(sample, adding('More.')));

  test.each([
    [tsText(String.raw`'A«→ \'"$\\{x}\n»'`)],
    [tsText(String.raw`"A«→ '\"$\\{x}\n»"`)],
    [pyText(String.raw`'''A«→ \'"$\\{x}\n»'''`)],
    [pyText(String.raw`f"A«→ '\"$\\{{x}}\n»"`)],
  ])('stay text in %j', (sample) => expectEdit(sample, adding('\'"$\\{x}\n')));

  test('start no substitution in a template', () => expectEdit(tsText('`A«→ \\${x} \\`»`'), adding('${x} `')));

  test.each([
    [
      'a constant of two tools',
      tsText('TEXT', "const TEXT = 'Does.';\nserver.tool('book', TEXT + ' Books.', {}, book);"),
      'shared with "book"',
    ],
    [
      'a constant that a parameter has too',
      tsRequest("{ name: 'track', description: TEXT, input_schema: { description: TEXT } }", "const TEXT = 'Does.';"),
      'another place of the tool',
    ],
    ['a constant that comes twice', tsText('TEXT + TEXT', "const TEXT = 'Does.';"), 'another place of the tool'],
    [
      'a template in a loop',
      tsText("['a', 'b'].map((each) => `Does ${each}.`).join(' ')"),
      'another place of the tool',
    ],
    ['a text that a method makes', tsText("'Tracks.'.toUpperCase()"), BY_HAND],
    ['an option that a method makes', docstring('pass', '@mcp.tool(description="Tracks.".upper())'), BY_HAND],
    ['a text that needs running', tsText('`Tracks ${what()}.`'), BY_HAND],
    ['a raw string', pyText('r"Tracks."'), 'A raw string cannot hold'],
    [
      'a docstring with an escape',
      docstring('"""A.\\n\\n    Args:\\n        id: Its number.\n    """'),
      'hides where its summary ends',
    ],
  ])('are not added to %s', (_label, sample, reason) => expectRefusal(sample, adding('"More."'), reason));

  test.each([
    [tsText('`A $`'), 'A ${x}'],
    [pyText(String.raw`"A\1"`), 'A\u00012'],
  ])('do not join what ends %j', (sample, value) =>
    expectRefusal(sample, changing({ op: 'set', path: ['description'], value }), 'cannot be continued'),
  );

  test('are not added in another package', async () => {
    const document = await openCode({
      'server.ts': tsText('TEXT', "import { TEXT } from './inner/texts';").text,
      'inner/texts.ts': "export const TEXT = 'Tracks.';",
      'inner/package.json': '{}',
    });
    expect(adding('More.')(document)).toEqual({ refused: 'That part is defined in another package.' });
  });
});

describe('the deferral flag', () => {
  const [SCHEMA, PY_SCHEMA] = ["input_schema: { type: 'object' }", '"input_schema": {"type": "object"}'];

  test.each([
    ['on one line', tsRequest(`{ name: 'track', description: 'T',«→ defer_loading: true,» ${SCHEMA} }`)],
    [
      'after a comment',
      tsRequest(`{\n\tname: 'track',\n\tdescription: 'T', // why, and how\n«→\tdefer_loading: true,\n»\t${SCHEMA},\n}`),
    ],
    ['without a last comma', tsRequest(`{\n  "name": "track"«→,» // why\n«→  "defer_loading": true\n»}`)],
    [
      'after a spread',
      tsRequest("{ name: 'track', description: 'T', ...REST«→, defer_loading: true» }", `const REST = { ${SCHEMA} };`),
    ],
    [
      'in a dictionary',
      pyRequest(`{\n  "name": "track",\n  "description": "T",\n«→  "defer_loading": True,\n»  ${PY_SCHEMA},\n}`),
    ],
    ['in a call of dict', pyRequest('dict(name="track", description="T"«→, defer_loading=True»)')],
    [
      'in betaZodTool',
      ts("betaZodTool({ name: 'track', description: 'T',«→ defer_loading: true,» inputSchema: z.object({}), run });"),
    ],
    [
      'in the AI SDK',
      ts(
        "const tools = { track: tool({ description: 'T'«→, providerOptions: { anthropic: { deferLoading: true } }» }) };",
        AI,
      ),
    ],
    [
      'beside other options of the AI SDK',
      ts(
        "const tools = { track: tool({ description: 'T', providerOptions: { openai: {}«→, anthropic: { deferLoading: true }» } }) };",
        AI,
      ),
    ],
    [
      'in LangChain.js',
      ts(
        "tool(run, { name: 'track', description: 'T'«→, extras: { defer_loading: true }» });",
        "import { tool } from '@langchain/core/tools';",
      ),
    ],
    ['in LangChain', docstring('"""T."""', `${LANGCHAIN}\n@tool("track"«→, extras={"defer_loading": True}»)`)],
    ['in beta_tool', docstring('"""T."""', 'from anthropic import beta_tool\n@beta_tool(«→defer_loading=True»)')],
  ])('is set and removed %s', async (_label, sample) => {
    await expectEdit(sample, deferring(true));
    await expectEdit(sample, deferring(false), ['$2', '$1']);
  });

  test.each([
    [
      'in registerTool',
      ts("server.registerTool('track', { description: 'T'«→, _meta: { 'anthropic/alwaysLoad': true }» }, track);"),
    ],
    [
      'beside other metadata',
      ts("server.registerTool('track', { _meta: { ui: 1«→, 'anthropic/alwaysLoad': true» } }, track);"),
    ],
    [
      'in a list handler',
      ts(
        "const tools = [{ name: 'track', description: 'T',«→ _meta: { 'anthropic/alwaysLoad': true },» inputSchema: { type: 'object' } }];",
      ),
    ],
    ['in the Agent SDK', ts("tool('track', 'T', {}, track, {«→ alwaysLoad: true »});", AGENT)],
    ['in a decorator', docstring('"""T."""', '@mcp.tool(«→meta={"anthropic/alwaysLoad": True}»)')],
    ['in add_tool', py('mcp.add_tool(track«→, meta={"anthropic/alwaysLoad": True}»)', 'def track():\n    """T."""')],
  ])('is the other way round %s', async (_label, sample) => {
    await expectEdit(sample, deferring(false));
    await expectEdit(sample, deferring(true), ['$2', '$1']);
  });

  test.each([
    ['that is false', true, tsRequest("{ name: 'track', defer_loading: «false→true» as const }")],
    ['that is None', true, docstring('"""T."""', `${LANGCHAIN}\n@tool(extras=«None→{"defer_loading": True}»)`)],
    ['that is undefined', true, ts("betaTool({ name: 'track', inputSchema: {}, defer_loading: «undefined→true» });")],
    ['on a bare decorator', true, docstring('"""T."""', `${LANGCHAIN}\n@tool«→(extras={"defer_loading": True})»`)],
    [
      'as a new argument',
      false,
      ts("tool('track', 'T', {}, async () => {\n  run();\n}«→, { alwaysLoad: true }»);", AGENT),
    ],
    ['that has a comment after it', false, tsRequest("{\n  name: 'track',\n  «defer_loading: true, →»// why\n}")],
  ])('is written: one %s', (_label, deferred, sample) => expectEdit(sample, deferring(deferred)));

  test.each([
    [
      'comes from a constant',
      true,
      tsRequest("{ name: 'track', defer_loading: LAZY }", 'const LAZY = false;'),
      BY_HAND,
    ],
    ['needs running', true, ts("betaTool({ name: 'track', inputSchema: {}, defer_loading: isLazy() });"), BY_HAND],
    [
      'is deleted later',
      true,
      tsRequest('track', "const track = { name: 'track', defer_loading: true };\ndelete track.defer_loading;"),
      'a key named "defer_loading" already',
    ],
    [
      'is assigned later',
      false,
      tsRequest('track', "const track = { name: 'track' };\ntrack.defer_loading = true;"),
      BY_HAND,
    ],
    [
      'hides another',
      false,
      tsRequest("{ ...BASE, name: 'track', defer_loading: true }", 'const BASE = { defer_loading: true };'),
      BY_HAND,
    ],
    [
      'is spread into several tools',
      false,
      tsRequest("{ ...LAZY, name: 'track' }, { ...LAZY, name: 'book' }", 'const LAZY = { defer_loading: true };'),
      'shared with "book"',
    ],
    [
      'would go into a wrapper',
      true,
      pyRequest('make("track"), make("book")', 'def make(name):\n    return {"name": name}'),
      'shared with "book"',
    ],
    ['would go into a copy', true, pyRequest('{"name": "track"} | {"description": "T"}'), BY_HAND],
    [
      'would go into options that need running',
      true,
      docstring('"""T."""', `${LANGCHAIN}\n@tool(extras=load())`),
      BY_HAND,
    ],
    ['has no place', false, tsText("'T'"), 'no place for "anthropic/alwaysLoad"'],
    ['has a comment in it', false, tsRequest("{ name: 'track', defer_loading: /* why */ true }"), 'comment in it'],
    [
      'has a comment before its comma',
      false,
      tsRequest("{ defer_loading: true /* why */, name: 'track' }"),
      'comment is in the way',
    ],
    [
      'would follow a comma after a comment',
      true,
      tsRequest("{\n  name: 'track' // why\n  ,\n}"),
      'comment is in the way',
    ],
    [
      'would go into half-typed code',
      true,
      tsRequest("{\n  name: 'track',\n  description: 'T',\n  title: 'Hal\n}"),
      'half typed',
    ],
  ])('is left where it %s', (_label, isSet, sample, reason) => {
    const change = isSet
      ? { op: 'set', path: ['defer_loading'], value: true }
      : { op: 'remove', path: ['defer_loading'] };
    return expectRefusal(sample, reason.includes('alwaysLoad') ? deferring(false) : changing(change), reason);
  });
});

describe('a breakpoint', () => {
  const moving = (cacheControl, head) =>
    tsRequest(`{ name: 'book' }, { name: 'track', cache_control: ${cacheControl} }`, head);

  test.each([
    [
      'a list',
      tsRequest(
        "{ name: 'book'«→, cache_control: { type: 'ephemeral', ttl: '1h' }» }, { name: 'track', «cache_control: { type: 'ephemeral', ttl: '1h' }→defer_loading: true» }",
      ),
    ],
    [
      'Python',
      pyRequest(
        'dict(name="book"«→, cache_control={"type": "ephemeral"}»), {"name": "track", «"cache_control": {"type": "ephemeral"}→"defer_loading": True»}',
      ),
    ],
    [
      'the AI SDK',
      ts(
        "const tools = {\n  book: tool({ description: 'B'«→, providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } }» }),\n  track: tool({ description: 'T', providerOptions: { anthropic: { «cacheControl: { type: 'ephemeral' }→deferLoading: true» } } }),\n};",
        AI,
      ),
    ],
  ])('moves off a tool that is deferred, in %s', (_label, sample) => expectEdit(sample, deferring(true)));

  test.each([
    ['a part that needs running', moving("{ type: 'ephemeral', ttl: process.env.TTL }")],
    ['the name of its constant', moving('CACHE', "const CACHE = { type: 'ephemeral' };")],
  ])('stays if it would lose %s', (_label, sample) => expectRefusal(sample, deferring(true), BY_HAND));
});

describe('a literal schema', () => {
  const closing = (...path) => inSchema('set', [...path, 'additionalProperties'], { value: false });
  const TWICE = [
    '{ properties: { from: PLACE, to: PLACE } }',
    "const PLACE = { type: 'object'«→, additionalProperties: false» };",
  ];

  test.each([
    ['a type', tsSchema('{ type: "«dict→object»" }'), inSchema('set', ['type'], { value: 'object' })],
    ['a first member', tsSchema("{«→ type: 'object' »}"), inSchema('set', ['type'], { value: 'object' })],
    [
      'a bare key',
      tsSchema('{ «requierd→required»: [/* none */] }'),
      inSchema('rename', ['requierd'], { key: 'required' }),
    ],
    ['a key that needs quotes', tsSchema("{ «defs→'my defs'»: {} }"), inSchema('rename', ['defs'], { key: 'my defs' })],
    [
      'a shorthand',
      tsSchema('{ «props→properties: props» }', 'const props = {};'),
      inSchema('rename', ['props'], { key: 'properties' }),
    ],
    ['a named argument', pySchema('dict(«props→properties»={})'), inSchema('rename', ['props'], { key: 'properties' })],
    ['a value in a list', pySchema('{"required": «"id"→["id"]»}'), inSchema('wrap', ['required'])],
    [
      'a value out of an object',
      pySchema('{"minimum": «{"value": -1.5}→-1.5»}'),
      inSchema('unwrap', ['minimum'], { key: 'value' }),
    ],
    [
      'an item more',
      tsSchema("{ required: [\n  'id'«→,» // why\n«→  'kind'\n»] }"),
      inSchema('append', ['required'], { value: 'kind' }),
    ],
    ['an item less', pySchema('{"required": [«"id", →»"kind"]}'), inSchema('remove', ['required', 0])],
    ['an item of a tuple', pySchema('{"required": ("«ID→id»",)}'), inSchema('set', ['required', 0], { value: 'id' })],
    [
      'a constant, for all places that have it',
      tsSchema(...TWICE),
      changing(
        ...['from', 'to'].map((key) => ({
          op: 'set',
          path: ['input_schema', 'properties', key, 'additionalProperties'],
          value: false,
        })),
      ),
    ],
  ])('takes %s', (_label, sample, act) => expectEdit(sample, act));

  test.each([
    [
      'one of two places with a constant',
      tsSchema(TWICE[0], side(TWICE[1], '$1')),
      closing('properties', 'to'),
      'another place of the tool',
    ],
    [
      'what zod builds',
      ts("server.tool('track', 'T', { id: z.string() }, track);", "import { z } from 'zod';"),
      closing(),
      BY_HAND,
    ],
    ['what hints build', docstring('"""T."""'), inSchema('rename', ['properties', 'id'], { key: 'number' }), BY_HAND],
    ['the length of a tuple', pySchema('{"required": ("id", "kind")}'), inSchema('remove', ['required', 0]), BY_HAND],
    [
      'a list with a spread',
      tsSchema("{ required: [...['id'], 'kind'] }"),
      inSchema('remove', ['required', 1]),
      BY_HAND,
    ],
    [
      'a list that needs running',
      tsSchema("{ required: ['id', ...more()] }"),
      inSchema('set', ['required', 0], { value: 'a' }),
      BY_HAND,
    ],
    [
      'the start of a list',
      tsSchema("{ required: ['id'] }"),
      inSchema('set', ['required'], { value: ['a', 'id'] }),
      BY_HAND,
    ],
    [
      'a list that another tool spreads',
      tsRequest(
        "{ name: 'track', input_schema: { required: IDS } }, { name: 'book', input_schema: { required: [...IDS] } }",
        "const IDS = ['id'];",
      ),
      inSchema('append', ['required'], { value: 'kind' }),
      'shared with "book"',
    ],
    [
      'a value that is put together',
      tsSchema("{ type: 'di' + 'ct' }"),
      inSchema('set', ['type'], { value: 'object' }),
      BY_HAND,
    ],
    ['a value with a name in it', tsSchema('{ enum: { a: A } }', 'const A = 1;'), inSchema('wrap', ['enum']), BY_HAND],
    [
      'a value with a comment in it',
      tsSchema('{ enum: { a: 1 /* why */ } }'),
      inSchema('wrap', ['enum']),
      'comment in it',
    ],
    [
      'a number that would lose digits',
      pySchema('{"enum": 12345678901234567890}'),
      inSchema('wrap', ['enum']),
      BY_HAND,
    ],
    [
      'a computed key',
      tsSchema('{ [KEY]: {} }', "const KEY = 'props';"),
      inSchema('rename', ['props'], { key: 'properties' }),
      BY_HAND,
    ],
    ...['$ref', 'not'].map((key) => [
      `a named argument to ${key}`,
      pySchema('dict(type="object")'),
      inSchema('set', [key], { value: {} }),
      'key cannot be written',
    ]),
    [
      'a key to __proto__',
      tsSchema('{ proto: {} }'),
      inSchema('rename', ['proto'], { key: '__proto__' }),
      'key cannot be written',
    ],
  ])('does not change %s', (_label, sample, act, reason) => expectRefusal(sample, act, reason));
});

describe('a tool', () => {
  const renaming = async (document) =>
    outcomeOf(
      document,
      await renameEverywhere(document.workspace, { document, entry: toolNamed(document, 'track') }, 'trace'),
    );

  test.each([
    ['in its string', ts("server.tool('«track→trace»', 'T', {}, track);")],
    ['in its constant', ts("server.tool(Names.Track, 'T', {}, track);", "enum Names { Track = '«track→trace»' }")],
    ['in its key', ts('const tools = { «track→trace: track» };', `${AI}\nconst track = tool({ description: 'T' });`)],
    [
      'with the choice of it',
      py(
        'client.messages.create(tools=[{"name": r"«track→trace»"}], tool_choice={"type": "tool", "name": "«track→trace»"})',
      ),
    ],
    ['beside its function', docstring('"""T."""', '@mcp.tool(«→name="trace"»)')],
    ['on a bare decorator', docstring('"""T."""', '@mcp.tool«→(name="trace")»')],
    ['in its first argument', docstring('"""T."""', `${LANGCHAIN}\n@tool("«track→trace»")`)],
  ])('is renamed %s', (_label, sample) => expectEdit(sample, renaming));

  test.each([
    [
      'the code has its name elsewhere',
      tsText("'T'", "\nif (name === 'a' || name === `track`) run();"),
      'line 2 of server.ts',
    ],
    [
      'its key is read',
      ts("const tools = { track: tool({ description: 'T' }) };\ntools.track.execute();", AI),
      'line 3 of server.ts',
    ],
    ['its name is put together', ts("server.tool('tr' + 'ack', 'T', {}, track);"), BY_HAND],
    [
      'a method makes its name',
      ts("server.registerTool('TRACK'.toLowerCase(), { description: 'T' }, track);"),
      BY_HAND,
    ],
    ['a method makes its first argument', docstring('"""T."""', '@mcp.tool("TRACK".lower())'), BY_HAND],
  ])('is not renamed if %s', (_label, sample, reason) => expectRefusal(sample, renaming, reason));
});

describe('the search tool', () => {
  const SEARCH = "{ type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' }";
  const addingSearch = (document) =>
    outcomeOf(
      document,
      document.home.source.edit([addSearchTool(document.catalogHolding(toolNamed(document, 'track')), 'bm25')]),
    );

  test.each([
    [tsRequest(`«→${SEARCH}, »{ name: 'track' }`)],
    [tsRequest(` // why\n«→  ${SEARCH},\n»  { name: 'track' },\n`)],
  ])('goes first in %j', (sample) => expectEdit(sample, addingSearch));

  test.each([
    ['no request', tsText("'T'"), 'sees no request'],
    ['a list that is computed', ts("client.messages.create({ tools: ['track'].map((name) => ({ name })) });"), BY_HAND],
  ])('is not added to %s', (_label, sample, reason) => expectRefusal(sample, addingSearch, reason));
});

describe('fixes', () => {
  const fixed = (document) => outcomeOf(document, applyAllFixes(document.workspace, document.home).fileEdits);

  const twice = (place, more = '') => `const PLACE = ${place};
const properties = { from: PLACE, to: PLACE };
const tools = [{ name: 'track', ${more}input_schema: { type: 'object', properties, additionalProperties: false } }];`;

  test('mend a constant once, for a tool that has it twice and is sent twice', () =>
    expectEdit(
      ts('client.messages.create({ tools });\nclient.messages.stream({ tools });', twice("{ type: '«str→string»' }")),
      fixed,
    ));

  test('do not turn strict mode off because an object cannot be closed', () =>
    expectEdit(ts('client.messages.create({ tools });', twice("{ type: 'object' }", 'strict: true, ')), fixed));

  test('prefer no other in the editor either', async () => {
    const { text } = ts('client.messages.create({ tools });', twice("{ type: 'object' }", 'strict: true, '));
    const document = await openCode({ 'server.ts': text });
    const start = text.indexOf('from:');
    const offered = actionsIn(document, { start, end: start }).find(({ title }) => title === 'Turn strict mode off');
    expect(offered.preferred).toBe(false);
  });

  test('are not offered in a constant of several tools', async () => {
    const titlesFor = async (...names) => {
      const tools = names.map((name) => `{ name: '${name}', input_schema: SCHEMA }`);
      const document = await openCode({ 'server.ts': tsRequest(tools, "const SCHEMA = { type: 'dict' };").text });
      const { start } = findings(document).find(({ text }) => text === "'dict'");
      return actionsIn(document, { start, end: start }).map(({ title }) => title);
    };
    expect(await titlesFor('track')).toContainEqual(expect.stringContaining('"object"'));
    expect(await titlesFor('track', 'book')).not.toContainEqual(expect.stringContaining('"object"'));
  });

  test('that touch the same code are refused together', async () => {
    const document = await openCode({
      'server.ts': ts(
        'client.messages.create({ tools });\nclient.messages.stream({ tools });',
        "const tools = [{ name: 'track', type: 'a' }];",
      ).text,
    });
    const edits = document.home.lists.map(({ entries: [entry] }, index) => ({
      entry,
      changes: [{ op: 'set', path: ['type'], value: `b${index}` }],
    }));
    expect(document.home.source.edit(edits)).toEqual({ refused: 'Two of the changes touch the same code.' });
  });

  test('rename the tools of the files that are named, and of no other', async () => {
    const text = (name) => `server.tool('${name}', 'T', {}, run);\n`;
    const { run, read } = project({
      'package.json': {},
      'a.ts': text('a b'),
      'b.ts': text('b c'),
      'c.ts': text('c d'),
    });
    const { err } = await run('check --fix --unsafe-fixes a.ts b.ts');
    expect(err).toContain('a.ts and b.ts: renamed 2 tools.');
    expect(['a.ts', 'b.ts', 'c.ts'].map(read)).toEqual(['a_b', 'b_c', 'c d'].map(text));
  });

  test('keep the byte order mark and the line ends of a file', async () => {
    const sample =
      `\uFEFF${pySchema('{\n  "type": "«dict→object»",  # é 😀\n  "properties": {"id": {"type": "«str→string»"}},\n}').text}`.replaceAll(
        '\n',
        '\r\n',
      );
    const { run, read } = project({ 'pyproject.toml': '', 'server.py': side(sample, '$1') });
    await run('check --fix --unsafe-fixes');
    expect(read('server.py')).toBe(side(sample, '$2'));
  });
});
