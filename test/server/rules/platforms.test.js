import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, request, strictTool, tool } from '../../../server/src/rules/samples.ts';
import { findings, open } from '../../support/documents.js';
import { BROWSER, CODE, RUNNER, SERVER, toolset, web } from '../../support/rule-cases.js';

const FETCH = { type: 'web_fetch_20250910', name: 'web_fetch' };
const ADVISOR = { type: 'advisor_20260301', name: 'advisor', model: 'claude-opus-5-5' };
const computer = (date) => ({ type: `computer_${date}`, name: 'computer', display_width_px: 8, display_height_px: 6 });
const EDITOR = { type: 'text_editor_20250429', name: 'str_replace_based_edit_tool' };

/** `E` for an error, `W` for a warning and `-` for neither. */
function verdict(content, settings) {
  const found = findings(open(content, { settings })).filter(({ rule }) => /^unsupported-(on|by)-/.test(rule));
  return found.map(({ severity }) => severity[0].toUpperCase()).join('') || '-';
}

const USES = [
  BM25,
  web(),
  web({ type: 'web_search_20260209' }),
  FETCH,
  RUNNER,
  ADVISOR,
  toolset(),
  tool({ allowed_callers: [CODE] }),
];

test.each([
  ['anthropic', '--------'],
  ['aws', '--------'],
  ['google-cloud', '--------'],
  ['bedrock', 'WEEEEEEE'],
  ['bedrock-messages', '-EEEEEEE'],
  ['bedrock-converse', 'EEEEEEEE'],
  ['vertex', '---EEEEE'],
  ['foundry', '--W-WE-W'],
])('%s gives %s for search, the server tools and calls from code', (platform, verdicts) => {
  expect(USES.map((entry) => verdict([entry], { platform })).join('')).toBe(verdicts);
});

test.each([
  ['bedrock', 'claude-sonnet-4-6', BM25, 'E'],
  ['bedrock', 'claude-opus-4-7', BM25, '-'],
  ['bedrock', 'claude-opus-4-8', strictTool({}), 'W'],
  ['bedrock-converse', 'claude-opus-5-5', strictTool({}), 'W'],
  ['bedrock', 'claude-sonnet-4-6', strictTool({}), '-'],
  ['foundry', 'claude-opus-4-8', strictTool({}), '-'],
  ['anthropic', 'claude-sonnet-5', computer(20241022), 'E'],
  ['anthropic', 'claude-opus-5', computer(20241022), 'W'],
  ['anthropic', 'claude-3-5-sonnet-20241022', computer(20241022), '-'],
  ['vertex', 'claude-haiku-5-5', computer(20250124), 'E'],
  ['anthropic', 'claude-opus-5-6', computer(20250124), 'W'],
  ['anthropic', 'claude-fable-5-2', computer(20251124), 'E'],
  ['anthropic', 'claude-sonnet-5-6', computer(20251124), 'W'],
  ['anthropic', 'claude-fable-5-1', computer(20251124), '-'],
  ['bedrock', 'claude-opus-5-5', computer(20251124), '-'],
  ['anthropic', 'claude-haiku-5-5', EDITOR, 'E'],
  ['anthropic', 'claude-sonnet-4-5', EDITOR, 'W'],
  ['anthropic', 'claude-sonnet-4-20250514', EDITOR, '-'],
  ['anthropic', 'claude-opus-4-7', BROWSER, 'E'],
  ['anthropic', 'claude-opus-4-8', BROWSER, '-'],
  ['anthropic', 'claude-opus-9', EDITOR, '-'],
])('on %s with %s, %j gives %s', (platform, model, entry, expected) => {
  expect(verdict([entry], { platform, model })).toBe(expected);
});

describe('the platform', () => {
  const BARE = { anthropic_version: '2026-10-21', model: undefined };
  test.each([
    [{ anthropic_version: 'vertex-2023-10-16' }, 'foundry', 'vertex'],
    [{ anthropic_version: 'bedrock-2023-05-31' }, 'bedrock-messages', 'bedrock'],
    [{ model: 'claude-haiku-4-5@20251001' }, undefined, 'vertex'],
    [{ model: 'anthropic.claude-haiku-5-5' }, undefined, 'bedrock-messages'],
    [{ model: 'anthropic.claude-haiku-5-5' }, 'bedrock', 'bedrock'],
    [{ model: 'anthropic.claude-3-haiku-20240307-v1:0' }, undefined, 'bedrock'],
    [{ model: 'us.anthropic.claude-sonnet-5' }, 'vertex', 'bedrock'],
    [BARE, undefined, 'bedrock-or-vertex'],
    [BARE, 'anthropic', 'bedrock-or-vertex'],
    [BARE, 'vertex', 'vertex'],
    [{ anthropic_version: '2026-10-21' }, undefined, 'anthropic'],
    [{}, 'foundry', 'foundry'],
  ])('of a request with %j, where the setting is %s, is %s', (fields, platform, expected) => {
    expect(open(request([tool()], fields), { settings: { platform } }).catalog.platform).toBe(expected);
  });

  test('of a flag wins over the request', () => {
    expect(open(request([tool()], BARE), { flags: { platform: 'aws' } }).catalog.platform).toBe('aws');
  });

  test('that may be Bedrock or Vertex AI gives an error only for what both refuse', () => {
    const tools = [[BM25, tool(DEFERRED)], [web()], [FETCH], [toolset()]];
    const bodies = tools.map((listed) => request(listed, { ...BARE, mcp_servers: [SERVER] }));
    expect(bodies.map((body) => verdict(body, {}))).toEqual(['-', 'W', 'E', 'E']);
  });
});
