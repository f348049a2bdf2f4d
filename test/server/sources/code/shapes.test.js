import { expect, test } from 'vitest';
import { onlyTool, readPackage, TRACK } from '../../../support/packages.js';

const IMPORT = `import { z } from 'zod';\n`;
const SHAPE = `{ code: z.string().describe('Its code.') }`;
const ZOD = `z.object(${SHAPE})`;
const SCHEMA = JSON.stringify(TRACK.input_schema);
const TEXTS = `name: 'track', description: 'Track a parcel.'`;

test.each(
  Object.entries({
    'an object with a handler': { 'a.ts': `${IMPORT}export const track = { ${TEXTS}, schema: ${ZOD}, handler };` },
    'an object named by its key': {
      'a.ts': `${IMPORT}const tools = { track: { description: 'Track a parcel.', inputSchema: ${ZOD} } };`,
    },
    'a wrapper in another file': {
      'a.ts': `${IMPORT}import { addTool } from './b'; addTool('track', 'Track a parcel.', ${SHAPE});`,
      'b.ts': `export function addTool(name, description, inputSchema) { server.registerTool(name, { description, inputSchema }, run); }`,
    },
    'a table that a loop registers': {
      'a.ts': `${IMPORT}export const tools = [{ ${TEXTS}, inputSchema: ${SHAPE} }];`,
      'b.ts': `import { tools } from './a'; for (const each of tools) server.tool(each.name, each.description, each.inputSchema, run);`,
    },
    'a class with fields': {
      'a.ts': `${IMPORT}class Track extends ToolBase { static toolName = 'track'; description = 'Track a parcel.'; argsShape = ${SHAPE}; }`,
    },
    'a class that calls its base': {
      'a.py': `class Tool:\n  def __init__(self, name, description, input_schema):\n    self.name = name\n    self.description = description\n    self.input_schema = input_schema\nclass Track(Tool):\n  def __init__(self):\n    super().__init__("track", description="Track a parcel.", input_schema=${SCHEMA})`,
    },
    'an object whose name is only a title': {
      'a.ts': `${IMPORT}const tools = [{ method: 'track', name: 'Track It', description: 'Track a parcel.', parameters: ${ZOD} }];
        for (const each of tools) server.tool(each.method, each.description, each.parameters.shape, run);`,
    },
    'an object with a schema from TypeBox': {
      'a.ts': `import { Type } from '@sinclair/typebox';
        api.registerTool({ ${TEXTS}, parameters: Type.Object({ code: Type.String({ description: 'Its code.' }), all: Type.Optional(Type.Boolean()) }) });`,
    },
    'a class whose base is in another file': {
      'a.py': `from b import Lookup\nclass Track(Lookup):\n  name: str = "track"\n  description: str = "Track a parcel."\n  parameters: dict = ${SCHEMA}`,
      'b.py': 'class Lookup(BaseTool):\n  name: str = ""\n  description: str = ""\n  args_schema: type = None',
    },
    'a record that holds a function': {
      'a.py': `class ToolDefinition:\n  fn: Callable\n  description: str\ndef track(code: Annotated[str, "Its code."]): ...\nToolDefinition(fn=track, description="Track a parcel.")`,
    },
    'a class method that subclasses share': {
      'a.py': `class Model(BaseModel):\n  @classmethod\n  def listed(cls):\n    return Tool(name=cls.__name__.lower(), description=cls.__doc__, inputSchema=cls.model_json_schema())\nclass Track(Model):\n  "Track a parcel."\n  code: str = Field(description="Its code.")\ndef all():\n  tools = [Track.listed()]`,
    },
    'a class that a decorator gives its schema': {
      'a.py': `def takes(schema):\n  def add(cls):\n    cls.parameters = schema\n    return cls\n  return add\n@takes(${SCHEMA})\nclass Track(Tool):\n  name = "track"\n  description = "Track a parcel."`,
    },
    'a class with a generic base that leaves a method abstract': {
      'a.py': `from b import BaseTool\nclass Track(\n  BaseTool[Input],\n):\n  description = "Track a parcel."\n  def run(self): ...`,
      'b.py': `class BaseTool(ABC):\n  description = "A base."\n  input_schema = ${SCHEMA}\n  @classmethod\n  def get_name(cls): return cls.__name__.lower()\n  @abstractmethod\n  def run(self): ...`,
    },
    'an object that a generator yields': {
      'a.ts': `${IMPORT}export async function* tools() { yield { ${TEXTS}, inputSchema: ${ZOD} }; }`,
    },
    'a class with methods': {
      'a.py': `class Track(BaseTool):\n  def get_name(self): return "track"\n  def get_description(self): return "Track a parcel."\n  def get_input_schema(self): return ${SCHEMA}`,
    },
  }),
)('reads %s once', async (_idiom, files) => {
  const { tools, errors } = await readPackage(files);
  expect(tools).toMatchObject([TRACK]);
  expect(errors()).toEqual([]);
});

test.each(
  Object.entries({
    'a command': { 'cli/a.ts': `const track = { ${TEXTS}, usage: 'track CODE', schema: ${ZOD}, handler };` },
    'a command, by its folder': { 'commands/a.ts': `const track = { ${TEXTS}, schema: ${ZOD}, handler };` },
    'a sub-agent': {
      'a.ts': `const agent = { ${TEXTS}, prompt: 'You track.', tools: ['Read'], schema: ${ZOD}, run };`,
    },
    'package metadata': { 'a.ts': `const plugin = { ${TEXTS}, version: '1.0.0', schema: ${ZOD}, run };` },
    'a prompt': { 'a.ts': `const tools = []; const track = { ${TEXTS}, argsSchema: ${SHAPE}, handler };` },
    'a resource': { 'a.ts': `const track = { ${TEXTS}, uri: 'post://track', schema: ${ZOD}, handler };` },
    'a format of output': { 'a.ts': `generateObject({ ${TEXTS}, schema: ${ZOD} });` },
    'a name and a description alone': { 'a.ts': `const tools = [{ ${TEXTS} }];` },
    'a call of a tool': { 'a.ts': `const tools = []; client.callTool('track', { code: 'A1' }, options);` },
    "a package's setup": { 'a.py': 'tools = []\nsetup(name="track", description="Track a parcel.")' },
    'a test': { 'a.test.ts': `const track = { ${TEXTS}, inputSchema: ${ZOD} };` },
    'a helper of tests': { 'a.test.cases.ts': `const track = { ${TEXTS}, inputSchema: ${ZOD} };` },
    'a fixture': { 'src/__fixtures__/a.ts': `const track = { ${TEXTS}, inputSchema: ${ZOD} };` },
    'build output': { 'dist/a.js': `const track = { ${TEXTS}, inputSchema: ${ZOD} };` },
  }),
)('%s is no tool', async (_what, files) => {
  const [[name, code]] = Object.entries(files);
  expect((await readPackage({ [name]: name.endsWith('.py') ? code : IMPORT + code })).names).toEqual([]);
});

test.each(['src/tools/build/a.ts', 'tools/test_run.py'])('%s is shipped', async (name) => {
  const code = `tools = [{"name": "track", "description": "Track a parcel.", "input_schema": ${SCHEMA}}]`;
  expect(await onlyTool({ [name]: code })).toMatchObject(TRACK);
});

test("a key of the project's own is an error only in what is sent as written", async () => {
  const literal = `{ ${TEXTS}, input_schema: ${SCHEMA}, category: 'post', defer_loading: 'lazy' }`;
  const errorsIn = async (code) => (await readPackage({ 'a.ts': code })).errors();
  expect(await errorsIn(`const tools = [${literal}];`)).toEqual([]);
  expect(await errorsIn(`client.messages.create({ ...rest, tools: [${literal}] });`)).toContainEqual(
    expect.stringContaining('category'),
  );
});

test('a built-in tool is read from a list that holds others', async () => {
  const search = `{ type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' }`;
  const { names } = await readPackage({ 'a.ts': `const tools = [${search}, { ${TEXTS}, input_schema: ${SCHEMA} }];` });
  expect(names).toEqual(['tool_search_tool_bm25', 'track']);
});

test('a field that a method sets is only a guess', async () => {
  const code = `${IMPORT}class Track extends Tool { name = 'track'; description = 'Track.'; inputSchema = ${ZOD}; load() { this.description += more(); } }`;
  expect((await onlyTool({ 'a.ts': code })).unknown).toEqual(['/description']);
});

test('an empty shape is a schema only beside a handler', async () => {
  const { names } = await readPackage({
    'tools/a.ts': `const tools = [{ ${TEXTS}, schema: {}, handler }, { name: 'form', description: 'A form.', schema: {} }];`,
  });
  expect(names).toEqual(['track']);
});

test('the description of a tool that also has a prompt is only a guess', async () => {
  const code = `${IMPORT}const track = { ${TEXTS}, prompt: () => 'More.', inputSchema: ${ZOD} };`;
  expect((await onlyTool({ 'a.ts': code })).unknown).toEqual(['/description']);
});

test('a class without a schema is guessed from the method that runs it', async () => {
  const code = 'class Track(Tool, Safe):\n  name = "track"\n  def apply(self, code: str):\n    "Track a parcel."';
  expect(await onlyTool({ 'a.py': code })).toMatchObject({
    description: 'Track a parcel.',
    input_schema: { required: ['code'] },
    unknown: ['/description', '/input_schema'],
  });
});

test.each([
  [
    'its object, where a loop registers it',
    {
      'a.ts': `import { tools } from './b'; for (const each of tools) server.registerTool(each.name, { description: each.description, inputSchema: z.object(each.inputSchema) }, run);`,
      'b.ts': `${IMPORT}import { NAMES, ABOUT } from './c';\nexport const tools = [\n{ name: NAMES[0], description: ABOUT[0], inputSchema: {} },\n{ name: NAMES[1], description: 'Two.', inputSchema: {} }];`,
      'c.ts': `export const NAMES = ['one', 'two'], ABOUT = ['One.'];`,
    },
    ['b.ts:4', 'b.ts:5'],
  ],
  [
    'its object, where all its texts are in another file',
    {
      'a.ts': `import { NAME, ABOUT } from './b';\nconst track = { name: NAME, description: ABOUT, inputSchema: load() };`,
      'b.ts': `export const NAME = 'track', ABOUT = 'Track a parcel.';`,
    },
    ['a.ts:2'],
  ],
  [
    'its row of a table',
    {
      'a.ts': `const rows = [\n['one', 'One.'],\n['two', 'Two.']];\nfor (const [name, about] of rows) server.tool(name, about, {}, run);`,
    },
    ['a.ts:2', 'a.ts:3'],
  ],
])('a tool is defined at %s', async (_where, files, places) => {
  expect((await readPackage(files)).tools.map(({ at }) => at)).toEqual(places);
});
