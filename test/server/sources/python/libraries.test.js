import { describe, expect, test } from 'vitest';
import { onlyTool, readPackage, TRACK } from '../../../support/packages.js';

const SCHEMA = JSON.stringify(TRACK.input_schema);
const PRELUDE = 'from typing import Annotated\nfrom pydantic import BaseModel, Field\n';
const MCP = 'from mcp.server.fastmcp import FastMCP, Context\nmcp = FastMCP("post")\n';
const FASTMCP = 'from fastmcp import FastMCP, Context\nmcp = FastMCP("post")\n';
const BETA = 'from anthropic import beta_tool, beta_async_tool\n';
const LANGCHAIN = 'from langchain_core.tools import tool, BaseTool, StructuredTool\n';
const MODEL = 'class Input(BaseModel):\n  code: str = Field(description="Its code.")\n';
const TEXTS = 'name="track", description="Track a parcel."';

const define = (name = 'track', doc = 'Track a parcel.', first = '') =>
  `def ${name}(${first}code: Annotated[str, Field(description="Its code.")]):\n  """${doc}"""\n`;
const WITH_ARGS = 'def track(code: str):\n  """Track a parcel.\n\n  Args:\n    code: Its code.\n  """\n';
const OTHER = define('other', 'Not this.');
const file = (code) => ({ 'server.py': PRELUDE + code });

test.each(
  Object.entries({
    'a request': `client.messages.create(model=model, messages=[], tools=[{"name": "track", "description": "Track a parcel.", "input_schema": ${SCHEMA}}])`,
    'a call of dict': `TOOLS = [dict(${TEXTS}, input_schema=${SCHEMA})]`,
    ToolParam: `from anthropic.types import ToolParam\ntrack = ToolParam(${TEXTS}, input_schema=${SCHEMA})`,
    'types.Tool': `from mcp import types\n@server.list_tools()\nasync def tools():\n  return [types.Tool(${TEXTS}, inputSchema=${SCHEMA})]`,
    model_json_schema: `from mcp import Tool\n${MODEL}track = Tool(${TEXTS}, inputSchema=Input.model_json_schema())`,
    '@mcp.tool()': `${MCP}@mcp.tool()\nasync ${define()}`,
    '@mcp.tool': `${FASTMCP}@mcp.tool\n${define()}`,
    'a name and a description as options': `${MCP}@mcp.tool(${TEXTS})\n${OTHER}`,
    'a name as the first argument': `${FASTMCP}@mcp.tool("track")\n${define('other')}`,
    'tool()(fn)': `${MCP}${define()}mcp.tool()(track)`,
    add_tool: `${MCP}${OTHER}mcp.add_tool(other, ${TEXTS})`,
    'a loop over functions': `${MCP}${define()}for each in [track]:\n  mcp.add_tool(each)`,
    'a context': `${MCP}@mcp.tool()\n${define('track', undefined, 'ctx: Context, ')}`,
    'an excluded argument': `${FASTMCP}@mcp.tool(exclude_args=["key"])\n${define('track', undefined, 'key: str, ')}`,
    'a decorator from a dependency': `${MCP}from retry import retry\n@mcp.tool()\n@retry(3)\n${define()}`,
    'a server that is a parameter': `def register(mcp):\n  @mcp.tool()\n  ${define().replace('\n', '\n  ')}`,
    'a method': `${MCP}class Post:\n  ${define('track', undefined, 'self, ').replace('\n', '\n  ')}mcp.add_tool(Post().track)`,
    '@beta_tool': `${BETA}@beta_tool\n${WITH_ARGS}`,
    '@beta_async_tool': `${BETA}@beta_async_tool(${TEXTS})\nasync ${OTHER}`,
    "LangChain's @tool": `${LANGCHAIN}@tool\n${define()}`,
    parse_docstring: `${LANGCHAIN}@tool(parse_docstring=True)\n${WITH_ARGS}`,
    'a model as a tool': `${LANGCHAIN}class track(BaseModel):\n  "Track a parcel."\n  code: str = Field(description="Its code.")\ntools = [tool(track)]`,
    args_schema: `${LANGCHAIN}${MODEL}@tool("track", args_schema=Input)\ndef other(**all):\n  """Track a parcel."""`,
    from_function: `${LANGCHAIN}${OTHER}track = StructuredTool.from_function(func=other, ${TEXTS})`,
    BaseTool: `${LANGCHAIN}${MODEL}class Track(BaseTool):\n  name: str = "track"\n  description: str = "Track a parcel."\n  args_schema: type = Input`,
    'Tool.from_function': `${FASTMCP}from fastmcp.tools import Tool\n${OTHER}mcp.add_tool(Tool.from_function(other, ${TEXTS}))`,
    FunctionTool: `from google.adk.tools import FunctionTool\n${define('track', 'Not this.')}made = FunctionTool(track)\nmade.description = "Track a parcel."`,
    'a docstring that a wrapper is given': `${MCP}def wrap(fn):\n  def wrapper(): ...\n  wrapper.__doc__ = "Track a parcel."\n  return wrapper\n@mcp.tool()\n@wrap\n${define('track', 'Not this.')}`,
    'a context of a subclass': `${MCP}class Own(Context): ...\n@mcp.tool()\n${define('track', undefined, 'own: Own, ')}`,
    'a function that is renamed': `${MCP}${define('other')}other.__name__ = "track"\nmcp.add_tool(other)`,
    "a project's own decorator": `class PostContext: ...\ndef post_office_tool(**options): return remember\n@post_office_tool(${TEXTS})\n${define('other', '', 'context: PostContext, ')}`,
    'its own decorator with a description': `from kit import own_tool\n@own_tool("Track a parcel.")\n${define('track', 'Not this.')}`,
    'its own decorator on a function that is registered': `${MCP}from kit import log_tool\n@mcp.tool(name="track")\n@log_tool("other")\n${define('other')}`,
    'a table of groups that an option chooses from': `${MCP}${define()}def group():\n  return [track]\nGROUPS = {"post": group}\ndef main(chosen):\n  for each in GROUPS[chosen]():\n    mcp.add_tool(each)`,
    'the Agent SDK': `from claude_agent_sdk import tool\n@tool("track", "Track a parcel.", {"code": Annotated[str, "Its code."]})\nasync def other(args): ...`,
    "another framework's decorator": `from agents import function_tool\n@function_tool\n${WITH_ARGS}`,
  }),
)('reads %s', async (_idiom, code) => {
  const { tools, errors } = await readPackage(file(code));
  expect(tools).toMatchObject([TRACK]);
  expect(Object.keys(tools[0].input_schema.properties)).toEqual(['code']);
  expect(errors()).toEqual([]);
});

test.each([`${MCP}@mcp.tool()\n`, `${FASTMCP}@mcp.tool\n`, `${LANGCHAIN}@tool\n`])(
  'the sections of a docstring stay in the description after %j',
  async (start) => {
    const { description, input_schema } = await onlyTool(file(start + WITH_ARGS));
    expect(description).toBe('Track a parcel.\n\nArgs:\n  code: Its code.');
    expect(input_schema.properties.code.description).toBeUndefined();
  },
);

test.each(
  Object.entries({
    Google: 'Args:\n      code (str): Its\n        code.\n\n  Returns:\n      Where it is.',
    Sphinx: ':param str code: Its\n    code.\n  :returns: Where it is.',
    NumPy: 'Parameters\n  ----------\n  code : str\n    Its\n    code.\n\n  Returns\n  -------\n  str',
  }),
)('splits a docstring in the %s style', async (_style, sections) => {
  const tool = await onlyTool(
    file(`${BETA}@beta_tool\ndef track(code: str):\n  """Track a parcel.\n\n  ${sections}\n  """`),
  );
  expect([tool.description, tool.input_schema.properties.code.description]).toEqual(['Track a parcel.', 'Its\ncode.']);
});

test('an f-string is no docstring', async () => {
  expect((await onlyTool(file(`${MCP}@mcp.tool()\ndef track():\n  f"""Track {1}."""`))).description).toBeUndefined();
});

test.each([
  [`${MCP}@mcp.tool(description=describe())\n${define()}`, ['/description']],
  [
    `${MCP}def inject(fn):\n  fn.__signature__ = shorter(fn)\n  return fn\n@mcp.tool()\n@inject\n${define()}`,
    ['/input_schema'],
  ],
  [`${MCP}@mcp.tool(name=name())\n${define()}`, ['/name']],
  [`${MCP}from kit import track\nmcp.tool(name="track")(track)`, ['/description', '/input_schema']],
  [`${LANGCHAIN}from kit import Input\n@tool(args_schema=Input)\n${define()}`, ['/input_schema']],
])('names what is unknown, and finds no error in it: %j', async (code, unknown) => {
  const { tools, errors } = await readPackage(file(code));
  expect(tools).toMatchObject([{ unknown }]);
  expect(errors()).toEqual([]);
});

test.each([
  [`${BETA}@beta_tool`, false],
  [`${BETA}@beta_tool(defer_loading=True)`, true],
  [`${LANGCHAIN}@tool(extras={"defer_loading": True})`, true],
  [`${MCP}@mcp.tool()`, true],
  [`${MCP}@mcp.tool(meta={"anthropic/alwaysLoad": True})`, false],
])('tells whether a tool is deferred after %j', async (start, isDeferred) => {
  expect((await onlyTool(file(`${start}\n${define()}`))).loading === 'deferred').toBe(isDeferred);
});

describe('one name twice', () => {
  const add = (name) => `mcp.add_tool(${name}, name="track")\n`;
  const start = MCP + define() + OTHER;

  test('is a duplicate on one server', async () => {
    const { rules } = await readPackage(file(start + add('track') + add('other')));
    expect(rules()).toContain('duplicate-name');
  });

  test('is none in two branches', async () => {
    const { names, rules } = await readPackage(file(`${start}if fast():\n  ${add('track')}else:\n  ${add('other')}`));
    expect(names).toEqual(['track', 'track']);
    expect(rules()).not.toContain('duplicate-name');
  });
});

test.each([
  `@server.call_tool()\n${define()}`,
  `${FASTMCP}from fastmcp.prompts import Prompt\ntools = []\n${define()}mcp.add_prompt(Prompt.from_function(track))`,
])('finds no tool in %j', async (code) => {
  expect((await readPackage(file(code))).names).toEqual([]);
});

test.each([
  ['mcp.mount(post, namespace="post")', 'post_track', []],
  ['mcp.mount(post, "post")', 'post_track', []],
  ['mcp.mount("post", post)', 'post_track', []],
  ['async def start():\n  await mcp.import_server(post, prefix="post")', 'post_track', []],
  ['mcp.mount(post, prefix="post")\ntop_mcp = FastMCP()\ntop_mcp.mount(mcp, prefix="all")', 'all_post_track', []],
  ['mcp.mount(post, prefix=chosen())', '…_track', ['/name']],
  ['mcp.mount(post)', 'track', []],
  ['server.mount("/post", post)', 'track', []],
])('names the tool of a mounted server after %j', async (code, name, unknown) => {
  const tool = await onlyTool({
    'main.py': `${FASTMCP}from server import mcp as post\n${code}`,
    ...file(`${FASTMCP}@mcp.tool\n${define()}`),
  });
  expect(tool).toMatchObject({ name, unknown });
});

test('the wrapper of an unknown function does not lend it its own name', async () => {
  const code = `${MCP}from functools import wraps\ndef add(fn):\n  @wraps(fn)\n  def wrapper(): ...\n  mcp.tool()(wrapper)`;
  expect((await onlyTool(file(code))).unknown).toContain('/name');
});

describe('fastmcp splits a docstring from release 3.2.4 on', () => {
  const locked = (release) => `[[package]]\nname = "fastmcp"\nversion = "${release}"\n`;

  test.each([
    [{ 'uv.lock': locked('3.2.4') }, true],
    [{ 'poetry.lock': locked('3.10.0') }, true],
    [{ 'uv.lock': locked('3.2.3') }, false],
    [{ 'pyproject.toml': 'dependencies = ["fastmcp[tasks]>=3.4,<4"]' }, true],
    [{ 'requirements.txt': 'fastmcp==2.13.0' }, false],
    [{ 'requirements.txt': 'fastmcp>=2', 'uv.lock': locked('4.0.0b1') }, true],
  ])('%j', async (files, splits) => {
    const { description } = await onlyTool({ ...files, ...file(`${FASTMCP}@mcp.tool\n${WITH_ARGS}`) });
    expect(description === TRACK.description).toBe(splits);
  });

  test('unless it describes no parameter', async () => {
    const code = `${FASTMCP}@mcp.tool\ndef track():\n  '''Track.\n\n  Returns:\n    Where.\n  '''`;
    expect((await onlyTool({ 'uv.lock': locked('3.2.4'), ...file(code) })).description).toContain('Returns:');
  });
});
