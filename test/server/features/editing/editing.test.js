import { stripComments } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { lensesOf } from '../../../../server/src/features/editing/lenses.ts';
import { outlineOf } from '../../../../server/src/features/editing/outline.ts';
import { BM25, DEFERRED, manyTools, tool } from '../../../../server/src/rules/samples.ts';
import { edited, open, openAtCursor } from '../../../support/documents.js';
import { complete, hover } from '../../../support/features.js';

const TOOL = JSON.stringify(tool());

describe('completion', () => {
  const labels = (text) => {
    const { document, offset } = openAtCursor(text);
    return complete(document, offset).items.map(({ label }) => label);
  };

  test.each([
    ['the keys that a tool lacks', '[{"name": "a", "input_schema": {}, "‸"}]', 'defer_loading', 'name'],
    ['keys after an unclosed quote', '[{\n"name": "a",\n"input_schema": {},\n"def‸\n}]', 'defer_loading', 'name'],
    [
      'no key that follows the cursor',
      '[{"name": "a", "‸"\n"description": "b", "input_schema": {}}]',
      'strict',
      'description',
    ],
    ['keys by type', `[${TOOL}, {"type": "mcp_toolset", ‸}]`, 'default_config', 'defer_loading'],
    ['types', `[${TOOL}, {"type": "‸"}]`, 'tool_search_tool_bm25_20251119', 'string'],
    ["a built-in's name", `[${TOOL}, {"type": "bash_20250124", "name": ‸}]`, 'bash', 'memory'],
    ['nested values', '[{"name": "a", "input_schema": {}, "cache_control": {"ttl": "‸"}}]', '1h', 'ephemeral'],
    [
      'schema keywords',
      '[{"name": "a", "input_schema": {"properties": {"b": {"items": {‸}}}}}]',
      'enum',
      'defer_loading',
    ],
    [
      'required properties',
      '[{"name": "a", "input_schema": {"properties": {"b": {}, "c": {}}, "required": ["b", "‸"]}}]',
      'c',
      'b',
    ],
    ['snippets between entries', `[${TOOL}, ‸]`, 'mcp_toolset', 'name'],
    ["a saved search's keys", `{"tools": [${TOOL}], "searches": [{"query": "a", ‸}]}`, 'expect', 'query'],
    ['tool names in a saved search', `{"tools": [${TOOL}], "searches": [{"expect": ["‸"]}]}`, 'track_parcel', 'query'],
    ['tool names in expectAny', `{"tools": [${TOOL}], "searches": [{"expectAny": ["‸"]}]}`, 'track_parcel', 'query'],
    [
      'tool names in tool_choice',
      `{"messages": [], "tool_choice": {"name": "tr‸"}, "tools": [${TOOL}]}`,
      'track_parcel',
      'auto',
    ],
    ['the keys of tool_choice', `{"tool_choice": {"‸"}, "messages": [], "tools": [${TOOL}]}`, 'type', 'tool_choice'],
    [
      'keys after a URL',
      '[{"name": "a", "input_schema": {}, "description": "https://a.example", ‸}]',
      'strict',
      'name',
    ],
    ["only a foreign tool's own keys", '[{"name": "a", "inputSchema": {}, ‸}]', 'description', 'defer_loading'],
    ['no key of ours in a request', `{"messages": [], "tools": [${TOOL}], ‸}`, undefined, 'searches'],
  ])('offers %s', (_what, text, offered, withheld) => {
    expect(labels(text)).toEqual(expect.arrayContaining(offered ? [offered] : []));
    expect(labels(text)).not.toContain(withheld);
  });
});

test('a completed key leaves valid JSON behind', () => {
  const text = '[{"name": "a", "‸"\n"input_schema": {}}]';
  const { document, offset } = openAtCursor(text);
  const { items, span } = complete(document, offset);
  const { snippet } = items.find(({ label }) => label === 'strict');
  expect(JSON.parse(edited(document, [{ ...span, text: snippet.replace('${1:true}', 'true') }]))).toEqual([
    { name: 'a', strict: true, input_schema: {} },
  ]);
});

test.each([
  `[‸${TOOL}]`,
  `[${TOOL}‸]`,
  `[${TOOL} /* a, b */\n‸\n]`,
  `[${TOOL}\n‸\n${TOOL}]`,
  `[${TOOL},\nmcp‸]`,
  `[${TOOL}\nmcp‸]`,
  `[${TOOL},\nmc‸p\n]`,
])('a completed entry gets the commas that it needs: %#', (text) => {
  const { document, offset } = openAtCursor(text);
  const { items, span, commaAt } = complete(document, offset);
  const comma = commaAt === undefined ? [] : [{ start: commaAt, end: commaAt, text: ',' }];
  const after = edited(document, [...comma, { ...span, text: items.at(-1).snippet }]);
  expect(JSON.parse(stripComments(after)).map(({ type }) => type)).toContain('mcp_toolset');
});

test.each([`[${TOOL},\n// to‸\n]`, '[{"name": "a", /* ‸ */ "input_schema": {}}]', `{"tools": [${TOOL}] // ‸\n}`])(
  'nothing is completed in a comment: %#',
  (text) => {
    const { document, offset } = openAtCursor(text);
    expect(complete(document, offset)).toBeUndefined();
  },
);

describe('a hover', () => {
  const shown = (text) => {
    const { document, offset } = openAtCursor(text);
    return hover(document, offset)?.markdown;
  };

  test('on a key says what it does', () => {
    expect(shown('[{"name": "a", "input_schema": {}, "defer_‸loading": true}]')).toContain('out of the prompt');
  });

  test('on a tool gives its cost, its state and its words', () => {
    expect(
      shown('[{"name": "scan‸_boxes", "description": "Weighs the boxes", "defer_loading": true, "input_schema": {}}]'),
    ).toMatch(/deferred[^]*About \d+ tokens[^]*weigh, box[^]*not searchable: scan$/);
  });

  test('keeps markup in a name or a description as text', () => {
    const markdown = shown(
      '[{"name": "‸[a](command:x)<b>", "description": "![i](https://a.example/i.png) `c`", "input_schema": {}}]',
    );
    expect(markdown).not.toMatch(/(?<!\\)[[\]<>`(]/);
  });
});

test('the outline lists tools by name, and lenses stay near the place in view', () => {
  expect(outlineOf(open([BM25, tool(DEFERRED)])).map(({ name, detail }) => [name, detail])).toEqual([
    [BM25.name, 'loaded'],
    ['track_parcel', 'deferred'],
  ]);
  const document = open(manyTools(1000));
  const toggled = lensesOf(document, document.source.extentOf(document.entries[900]).start).flatMap(
    ({ toggle }) => toggle?.name ?? [],
  );
  expect([toggled.includes('track_parcel_900'), toggled.includes('track_parcel_1')]).toEqual([true, false]);
});
