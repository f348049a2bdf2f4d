// Tables of cases for the rules, and the fixtures that several topics share.
import { expect, test } from 'vitest';
import { BM25, DEFERRED, request, tool } from '../../server/src/rules/samples.ts';
import { afterAction, findings, listed, open } from './documents.js';
import { actionsIn } from './features.js';

/** Rows are `[case, content, "rule at pointer", options]`, and that is the only error. */
export function testErrors(rows) {
  test.each(rows)('gives an error for %s', (_case, content, expected, options) => {
    expect(listed(content, ['error'], options)).toEqual([expected]);
  });
}

/** Rows are as for errors. That is the only warning, and there is no error. */
export function testWarnings(rows) {
  test.each(rows)('only warns of %s', (_case, content, expected, options) => {
    const grave = findings(open(content, options)).filter(({ severity }) => ['error', 'warning'].includes(severity));
    expect(grave.map(({ severity, rule, pointer }) => `${severity}: ${rule} at ${pointer}`)).toEqual([
      `warning: ${expected}`,
    ]);
  });
}

/** Rows are `[case, content, options]`, with neither an error nor a warning. */
export function testAccepted(rows) {
  test.each(rows)('accepts %s', (_case, content, options) => {
    expect(listed(content, ['error', 'warning'], options)).toEqual([]);
  });
}

/** Rows are `[part of the message, content, options]`, and the rule has one finding. */
export function testMessages(rule, rows) {
  test.each(rows)(`${rule} says: %s`, (part, content, options) => {
    expect(findingsOfRule(rule, content, options)).toMatchObject([{ message: expect.stringContaining(part) }]);
  });
}

/** Rows are `[case, content, options]`. For advice, which `testAccepted` lets through. */
export function testSilent(rule, rows) {
  test.each(rows)(`${rule} says nothing of %s`, (_case, content, options) => {
    expect(findingsOfRule(rule, content, options)).toEqual([]);
  });
}

/** The JSON value after the preferred fix of the first error, if that has one. */
export async function afterFirstFix(content) {
  const document = open(content);
  const { start, rule } = findings(document).find(({ severity }) => severity === 'error');
  const action = actionsIn(document, { start, end: start }).find(
    ({ finding, preferred }) => finding?.rule.id === rule && preferred,
  );
  return action && JSON.parse((await afterAction(action))['tools.json']);
}

const findingsOfRule = (id, content, options) => findings(open(content, options)).filter(({ rule }) => rule === id);

/** The pointer to the arguments of the first tool. */
export const P = '/0/input_schema/properties';
export const REGEX = { type: 'tool_search_tool_regex', name: 'tool_search_tool_regex' };
export const CODE = 'code_execution_20260120';
export const RUNNER = { type: CODE, name: 'code_execution' };
export const BROWSER = { type: 'browser_toolset_20260801' };
export const SERVER = { type: 'url', name: 'depot', url: 'https://a.example' };

export const toolset = (fields) => ({ type: 'mcp_toolset', mcp_server_name: 'depot', ...fields });
export const web = (fields) => ({ type: 'web_search_20250305', name: 'web_search', ...fields });
export const addition = (added) => ({ type: 'tool_addition', tool: added });
export const saying = (tools, ...content) => request(tools, { messages: [{ role: 'user', content }] });

/** A request that ends with a search, and with the blocks that follow it. */
export const searched = (input, ...blocks) =>
  request([BM25, tool(DEFERRED)], {
    messages: [
      {
        role: 'assistant',
        content: [{ type: 'server_tool_use', id: 'srvtoolu_1', name: BM25.name, input }, ...blocks],
      },
    ],
  });

export const toolSpec = (fields) => ({
  toolSpec: {
    name: 'track_parcel',
    description: tool().description,
    inputSchema: { json: { type: 'object' } },
    ...fields,
  },
});

export const converse = (tools, toolChoice, fields) => ({
  modelId: 'anthropic.claude-opus-5-5',
  messages: [],
  toolConfig: { tools, toolChoice },
  ...fields,
});
