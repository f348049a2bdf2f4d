import { describe, expect, test } from 'vitest';
import { SEARCH_TOOLS } from '../../../server/src/api/tool-types.ts';
import { BM25, CACHED, DEFERRED, otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import { afterEdits, listed, open } from '../../support/documents.js';
import { budgetOf, setUpSearch } from '../../support/features.js';

describe('the estimate', () => {
  // 500 bytes of description and 64 of everything else: 131.6 + 22.8 tokens on the older tokenizer.
  const sized = (name, fields) => tool({ name, description: 'x'.repeat(500), ...fields });
  const catalog = [BM25, sized('a_1'), sized('a_2', DEFERRED), sized('b_1', DEFERRED)];

  test.each([
    ['claude-haiku-4-5', { all: 496 + 3 * 154, upfront: 496 + 188 + 154, perSearch: 2 * 154 }],
    ['claude-haiku-5-5', { all: 286 + 3 * 201, upfront: 286 + 355 + 201, perSearch: 2 * 201 }],
  ])('follows the tokenizer of %s', (model, tokens) => {
    expect(budgetOf(open(catalog, { settings: { model } })).tokens).toEqual(tokens);
  });

  test.each([
    ['enable_a', 'enable_b', '(other)'],
    ['getUser_v1', 'getUser_v2', '(other)'],
    ['RENDER__a', 'RENDER__b', 'RENDER'],
  ])('puts %s and %s under %s', (one, other, namespace) => {
    expect(budgetOf(open([sized(one), sized(other)])).namespaces).toMatchObject([{ name: namespace, tools: 2 }]);
  });

  test('adds up by namespace, and says what it cannot count', () => {
    expect(budgetOf(open([...catalog, { type: 'mcp_toolset', mcp_server_name: 'depot' }]))).toMatchObject({
      namespaces: [
        { name: 'a', tools: 2, tokens: 402, upfront: 201 },
        { name: '(other)', tools: 1 },
      ],
      uncounted: ['depot'],
    });
  });
});

describe('setting up tool search', () => {
  const toolset = { type: 'mcp_toolset', mcp_server_name: 'depot' };

  test.each([
    [
      'keeps, defers and moves the breakpoint',
      [otherTool(), tool(CACHED)],
      { keep: ['print_*'] },
      [BM25, otherTool(CACHED), tool(DEFERRED)],
    ],
    [
      'takes an exception',
      [otherTool(), tool()],
      { keep: ['*', '!track_parcel'] },
      [BM25, otherTool(), tool(DEFERRED)],
    ],
    [
      'gives the breakpoint to a new search tool',
      [tool(CACHED)],
      { mode: 'regex' },
      [{ ...SEARCH_TOOLS.regex, ...CACHED }, tool(DEFERRED)],
    ],
    [
      'switches and loads the search tool',
      [tool(), { ...BM25, ...DEFERRED }],
      { mode: 'regex' },
      [tool(DEFERRED), SEARCH_TOOLS.regex],
    ],
    ['loads what is kept', [BM25, tool(DEFERRED)], { keep: ['track_parcel'] }, [BM25, tool()]],
    [
      'defers a toolset, with exceptions',
      [toolset],
      { keep: ['depot/scan'] },
      [BM25, { ...toolset, default_config: DEFERRED, configs: { scan: { defer_loading: false } } }],
    ],
    [
      'keeps a forced tool',
      request([tool()], { tool_choice: { type: 'tool', name: 'track_parcel' } }),
      {},
      request([BM25, tool()], { tool_choice: { type: 'tool', name: 'track_parcel' } }),
    ],
    ['adds to a map', { track_parcel: tool() }, {}, { [BM25.name]: BM25, track_parcel: tool(DEFERRED) }],
  ])('%s; a second run changes nothing', (_case, before, options, after) => {
    const document = open(before);
    const text = afterEdits(document, setUpSearch(document, options).fileEdits);
    expect(JSON.parse(text)).toEqual(after);
    expect([listed(text), setUpSearch(open(text), options).fileEdits]).toEqual([[], []]);
  });

  test('leaves a comment above the tool that it is about', () => {
    const document = open(`[ // all\n  // parcels\n  ${JSON.stringify(tool())}\n]`);
    expect(afterEdits(document, setUpSearch(document, {}).fileEdits)).toMatch(
      /all\n {2}\{[^]*bm25[^]*parcels\n {2}\{"name":"track/,
    );
  });

  test('names the tools that an earlier set-up had kept', () => {
    expect(setUpSearch(open([BM25, tool(), otherTool(DEFERRED)]), {}).summary).toContain(
      'No longer loaded: "track_parcel"',
    );
  });

  test('takes its defaults from the settings', () => {
    const document = open([tool(), otherTool()], { settings: { platform: 'bedrock', keepLoaded: ['track_*'] } });
    expect(JSON.parse(afterEdits(document, setUpSearch(document, {}).fileEdits))).toEqual([
      SEARCH_TOOLS.regex,
      tool(),
      otherTool(DEFERRED),
    ]);
  });

  test.each([
    [[tool()], { keep: ['trak_parcel'] }, 'Did you mean "track_parcel"'],
    [[tool()], { keep: ['trak_*'] }, 'no tool that matches'],
    [[toolset], { keep: ['depto/scan'] }, 'no MCP server named "depto"'],
    [[{ name: 'a', inputSchema: {} }], {}, 'Import it first'],
    [request([tool()], { model: 'claude-opus-4-1' }), {}, 'does not support tool search'],
  ])('refuses, with the reason', (content, options, reason) => {
    expect(setUpSearch(open(content), options).refused).toContain(reason);
  });
});
