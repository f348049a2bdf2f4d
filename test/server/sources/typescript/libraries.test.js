import { describe, expect, test } from 'vitest';
import { onlyTool, readPackage, TRACK } from '../../../support/packages.js';

const SHAPE = `{ code: z.string().describe('Its code.') }`;
const ZOD = `z.object(${SHAPE})`;
const SCHEMA = JSON.stringify(TRACK.input_schema);
const TEXTS = `name: 'track', description: 'Track a parcel.'`;

const MCP = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; const server = new McpServer({});`;
const MCP_2 = `import { McpServer } from '@modelcontextprotocol/server'; const server = new McpServer({});`;
const FASTMCP = `import { FastMCP } from 'fastmcp'; const server = new FastMCP({});`;
const AI = `import { tool, dynamicTool, jsonSchema } from 'ai';`;
const AGENT = `import { tool, createSdkMcpServer } from '@anthropic-ai/claude-agent-sdk';`;
const LANGCHAIN = `import { tool, DynamicStructuredTool, StructuredTool } from '@langchain/core/tools';`;
const HELPERS = `import { betaTool, betaZodTool } from '@anthropic-ai/sdk/helpers/beta';`;

const file = (code) => ({ 'server.ts': `import { z } from 'zod';\n${code}` });

test.each(
  Object.entries({
    'a request': `client.messages.create({ model, messages, tools: [{ ${TEXTS}, input_schema: ${SCHEMA} }] });`,
    'a literal': `export const track = { ${TEXTS}, input_schema: ${SCHEMA} } as const satisfies Tool;`,
    betaTool: `${HELPERS} betaTool({ ${TEXTS}, inputSchema: ${SCHEMA}, run });`,
    betaZodTool: `${HELPERS} betaZodTool({ ${TEXTS}, inputSchema: ${ZOD}, run });`,
    'registerTool with a shape': `${MCP} server.registerTool('track', { description: 'Track a parcel.', inputSchema: ${SHAPE} }, run);`,
    'registerTool with an object': `${MCP_2} server.registerTool('track', { description: 'Track a parcel.', inputSchema: ${ZOD} }, run);`,
    'server.tool': `${MCP} server.tool('track', 'Track a parcel.', ${SHAPE}, run);`,
    'server.tool with annotations': `${MCP} server.tool('track', 'Track a parcel.', ${SHAPE}, { readOnlyHint: true }, run);`,
    'a server that is a parameter': `export function add(server) { server.tool('track', 'Track a parcel.', ${SHAPE}, run); }`,
    'a server that is a field': `class App { init() { this.server.tool('track', 'Track a parcel.', ${SHAPE}, run); } }`,
    'a list handler': `server.setRequestHandler(List, async () => ({ tools: [{ ${TEXTS}, inputSchema: ${SCHEMA} }] }));`,
    zodToJsonSchema: `import { zodToJsonSchema } from 'zod-to-json-schema'; const tools = [{ ${TEXTS}, inputSchema: zodToJsonSchema(${ZOD}) }];`,
    'a converted schema that is then changed': `const inputSchema = zodToJsonSchema(${ZOD}); delete inputSchema.$schema; const tools = [{ ${TEXTS}, inputSchema }];`,
    'zodToJsonSchema with a name': `const tools = [{ ${TEXTS}, inputSchema: zodToJsonSchema(${ZOD}, { name: 'a' }).definitions.a }];`,
    'z.toJSONSchema': `const tools = [{ ${TEXTS}, inputSchema: z.toJSONSchema(${ZOD}) }];`,
    fastmcp: `${FASTMCP} server.addTool({ ${TEXTS}, parameters: ${ZOD}, execute });`,
    'the AI SDK': `${AI} const tools = { track: tool({ description: 'Track a parcel.', inputSchema: ${ZOD} }) };`,
    'the AI SDK with parameters': `${AI} const track = tool({ description: 'Track a parcel.', parameters: ${ZOD} }); generateText({ tools: { track } });`,
    'the AI SDK with jsonSchema': `${AI} const tools = { track: dynamicTool({ description: 'Track a parcel.', inputSchema: jsonSchema(${SCHEMA}) }) };`,
    'the Agent SDK': `${AGENT} tool('track', 'Track a parcel.', ${SHAPE}, run);`,
    "LangChain's tool": `${LANGCHAIN} tool(run, { ${TEXTS}, schema: ${ZOD} });`,
    DynamicStructuredTool: `${LANGCHAIN} new DynamicStructuredTool({ ${TEXTS}, schema: ${ZOD}, func });`,
    StructuredTool: `${LANGCHAIN} class Track extends StructuredTool { name = 'track'; description = 'Track a parcel.'; schema = ${ZOD}; }`,
    'a wrapper from a dependency': `import { defineTool } from 'kit'; defineTool('track', 'Track a parcel.', ${SHAPE}, run);`,
  }),
)('reads %s', async (_idiom, code) => {
  const { tools, errors } = await readPackage(file(code));
  expect(tools).toMatchObject([TRACK]);
  expect(errors()).toEqual([]);
});

test('reads CommonJS', async () => {
  const tool = await onlyTool({
    'texts.js': `module.exports = { about: 'Track a parcel.' };`,
    'server.cjs': `const { z } = require('zod'); const { about } = require('./texts'); server.tool('track', about, ${SHAPE}, run);`,
  });
  expect(tool).toMatchObject(TRACK);
});

test.each([
  [`${MCP} server.tool('ping', run);`, undefined],
  [`${MCP} server.tool('ping', 'Ping.', { readOnlyHint: true }, run);`, 'Ping.'],
  [`${MCP} server.registerTool('ping', { description: 'Ping.' }, run);`, 'Ping.'],
  [`${LANGCHAIN} tool(run, { name: 'ping' });`, 'ping tool'],
])('a tool without a schema takes no arguments: %s', async (code, description) => {
  const tool = await onlyTool(file(code));
  expect([tool.description, tool.input_schema, tool.unknown]).toEqual([
    description,
    { type: 'object', properties: {} },
    [],
  ]);
});

test.each([
  [`${MCP} server.registerTool('track', options, run);`, ['/description', '/input_schema']],
  [`${MCP} server.tool('track', { description: describe(), inputSchema: ${ZOD} }, run);`, ['/description']],
  [`${MCP} server.tool('track', either, run);`, ['/description', '/input_schema']],
  [`${MCP} server.tool('track', describe(), ${SHAPE}, run);`, ['/description']],
  [`${MCP} server.tool(name(), 'Track a parcel.', ${SHAPE}, run);`, ['/name']],
  [`${MCP} server.tool('track', 'Track a parcel.', shape(), run);`, ['/input_schema']],
  [
    `${MCP} server.tool('track', 'Track a parcel.', { ...more, ...${SHAPE} }, run);`,
    ['/input_schema/properties/*', '/input_schema/required'],
  ],
  [`${FASTMCP} server.addTool({ ${TEXTS}, parameters: z.union([${ZOD}, z.object({})]) });`, ['/input_schema']],
])('names what is unknown, and finds no error in it: %s', async (code, unknown) => {
  const { tools, errors } = await readPackage(file(code));
  expect(tools).toMatchObject([{ unknown }]);
  expect(errors()).toEqual([]);
});

describe('deferral', () => {
  const ALWAYS = `_meta: { 'anthropic/alwaysLoad': true }`;
  test.each([
    [`${HELPERS} betaZodTool({ ${TEXTS}, inputSchema: ${ZOD} });`, false],
    [`${HELPERS} betaZodTool({ ${TEXTS}, inputSchema: ${ZOD}, defer_loading: true });`, true],
    [
      `${AI} const tools = { track: tool({ inputSchema: ${ZOD}, providerOptions: { anthropic: { deferLoading: true } } }) };`,
      true,
    ],
    [`${AI} const tools = { track: tool({ inputSchema: ${ZOD}, defer_loading: true }) };`, false],
    [`${LANGCHAIN} tool(run, { ${TEXTS}, extras: { defer_loading: true } });`, true],
    [`${MCP} server.registerTool('track', { defer_loading: false }, run);`, true],
    [`${MCP} server.registerTool('track', { ${ALWAYS} }, run);`, false],
    [`${AGENT} tool('track', 'Track.', {}, run);`, true],
    [`${AGENT} tool('track', 'Track.', {}, run, { alwaysLoad: true });`, false],
    [`${AGENT} createSdkMcpServer({ alwaysLoad: true, tools: [tool('track', 'Track.', {}, run)] });`, false],
  ])('%s', async (code, isDeferred) => {
    expect((await onlyTool(file(code))).loading === 'deferred').toBe(isDeferred);
  });

  test("the AI SDK's search tool is a built-in one", async () => {
    const tool = await onlyTool(file(`const tools = { search: anthropic.tools.toolSearchBm25_20251119() };`));
    expect(tool.type).toBe('tool_search_tool_bm25_20251119');
  });
});

describe('a tuple', () => {
  const PAIR = `{ at: z.tuple([z.number(), z.number()]) }`;
  test.each([
    `${MCP} server.registerTool('track', { inputSchema: ${PAIR} }, run);`,
    `${FASTMCP} server.addTool({ ${TEXTS}, parameters: z.object(${PAIR}) });`,
    `${AGENT} tool('track', 'Track.', ${PAIR}, run);`,
    `${AI} const tools = { track: tool({ inputSchema: z.object(${PAIR}) }) };`,
    `const tools = [{ ${TEXTS}, inputSchema: zodToJsonSchema(z.object(${PAIR})) }];`,
    `const tools = [{ ${TEXTS}, inputSchema: z.toJSONSchema(z.object(${PAIR}), { target: 'draft-7' }) }];`,
  ])('is refused under draft-07: %s', async (code) => {
    expect((await readPackage(file(code))).errors()).toEqual([expect.stringMatching(/^invalid-schema at .*z\.tuple/)]);
  });

  test.each([
    `${MCP_2} server.registerTool('track', { inputSchema: z.object(${PAIR}) }, run);`,
    `${HELPERS} betaZodTool({ ${TEXTS}, inputSchema: z.object(${PAIR}) });`,
    `${LANGCHAIN} tool(run, { ${TEXTS}, schema: z.object(${PAIR}) });`,
    `const tools = [{ ${TEXTS}, inputSchema: z.object(${PAIR}), execute }];`,
  ])('is accepted under draft 2020-12, or where the draft is not known: %s', async (code) => {
    const { tools, errors } = await readPackage(file(code));
    expect(tools[0].input_schema.properties.at.prefixItems).toHaveLength(2);
    expect(errors()).toEqual([]);
  });
});

describe('one name twice', () => {
  const add = (description) => `server.tool('track', '${description}', {}, run);`;

  test('is a duplicate on one server', async () => {
    const { rules } = await readPackage(file(MCP + add('One.') + add('Two.')));
    expect(rules()).toContain('duplicate-name');
  });

  test.each([
    `if (process.env.FAST) { ${add('One.')} } else { ${add('Two.')} }`,
    `export function one(server) { ${add('One.')} } export function two(server) { ${add('Two.')} }`,
    `const other = new McpServer({}); ${add('One.')} ${add('Two.').replace('server', 'other')}`,
    `switch (mode) { case 'a': ${add('One.')} break; case 'b': ${add('Two.')} }`,
  ])('is none in %s', async (code) => {
    const { names, rules } = await readPackage(file(`${MCP} ${code}`));
    expect(names).toEqual(['track', 'track']);
    expect(rules()).not.toContain('duplicate-name');
  });
});

test.each([
  ['', { name: 'lookUp', unknown: ['/name'] }],
  [`import { lookUp } from './server'; const tools = { track: lookUp };`, { name: 'track', unknown: [] }],
])("the name of the AI SDK's tool is guessed from its variable, unless a key gives it: %j", async (user, expected) => {
  const code = `${AI} export const lookUp = tool({ description: 'Track a parcel.', inputSchema: ${ZOD} });`;
  expect(await onlyTool({ ...file(code), 'user.ts': user })).toMatchObject(expected);
});

test.each(['addCommon(shape);', 'merge(shape, more);'])('a shape may have more members after %s', async (change) => {
  const tool = await onlyTool({
    ...file(`import { merge } from 'lodash'; import { addCommon } from './common';
      const shape = ${SHAPE}; ${change} server.tool('track', 'Track a parcel.', shape, run);`),
    'common.ts': `export function addCommon(shape) { shape[chosen()] = common; }`,
  });
  expect(tool.unknown).toContain('/input_schema/properties/*');
});
