import { expect, test } from 'vitest';
import { BM25, DEFERRED, request, tool } from '../../../server/src/rules/samples.ts';
import { open } from '../../support/documents.js';
import { planCount, planLiveSearch } from '../../support/features.js';

const EDITOR = { type: 'text_editor_20250124', name: 'str_replace_editor' };
const OLD_BEDROCK = { platform: 'bedrock', model: 'us.anthropic.claude-haiku-4-5-20251001-v1:0' };
const search = (mode) => ({ mode, text: 'parcel' });

test('a tool type is left out only if the model of the call refuses it', () => {
  const document = open(request([BM25, EDITOR, tool(DEFERRED)], { model: 'claude-opus-5-5' }));
  expect(planLiveSearch(document, search('bm25'), { model: 'claude-haiku-5-5' })).toEqual({
    tools: [BM25, tool(DEFERRED)],
    changes: [
      'Left out "str_replace_editor", since claude-haiku-5-5 does not support the tool type "text_editor_20250124".',
    ],
  });
  expect(planLiveSearch(document, search('bm25'), { model: 'my-deployment' }).tools).toContainEqual(EDITOR);
});

test.each([
  [OLD_BEDROCK, 'only regex search'],
  [{ model: 'claude-opus-4-1' }, 'does not support tool search'],
])('a BM25 search through %j is refused', (target, reason) => {
  expect(planLiveSearch(open([tool()]), search('bm25'), target).refused).toContain(reason);
});

test('a task gets the kind of search that the platform has', () => {
  const searchToolFor = (target) => planLiveSearch(open([tool()]), search('task'), target).tools[0].name;
  expect(searchToolFor(OLD_BEDROCK)).toBe('tool_search_tool_regex');
  expect(searchToolFor({ platform: 'bedrock-messages' })).toBe('tool_search_tool_bm25');
});

test("what the catalog's own platform lacks does not stop a call to another", () => {
  const document = open([BM25, tool(DEFERRED)], { settings: OLD_BEDROCK });
  expect(planLiveSearch(document, search('bm25'), { platform: 'anthropic' }).changes).toEqual([]);
});

test('a count is refused where the platform has none', () => {
  const model = 'us.anthropic.claude-sonnet-5';
  expect(planCount(open([tool()]), { platform: 'bedrock', model }).refused).toContain('cannot count tokens');
  expect(planCount(open([tool()]), { platform: 'bedrock-messages', model }).all).toHaveLength(1);
});
