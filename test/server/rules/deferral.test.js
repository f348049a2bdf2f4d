import { afterCustomSearch, BM25, CACHED, DEFERRED, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { addition, saying, testAccepted, testErrors, testWarnings, toolset } from '../../support/rule-cases.js';

testErrors([
  [
    'a toolset deferred by default',
    [toolset({ default_config: DEFERRED })],
    'all-tools-deferred at /0/default_config/defer_loading',
  ],
  [
    'a toolset whose only loaded tool is disabled',
    [toolset({ default_config: DEFERRED, configs: { a: { defer_loading: false, enabled: false } } })],
    'all-tools-deferred at /0/default_config/defer_loading',
  ],
  [
    'a toolset whose only enabled tool is deferred',
    [toolset({ default_config: { enabled: false }, configs: { a: { enabled: true, ...DEFERRED } } })],
    'all-tools-deferred at /0/configs/a/defer_loading',
  ],
  [
    'a breakpoint on a deferred tool',
    [BM25, tool({ ...DEFERRED, ...CACHED })],
    'deferred-cache-control at /1/cache_control',
  ],
]);

testWarnings([
  ...['load_truck', 'list_skills'].map((name) => [
    `a deferred tool beside ${name}`,
    [otherTool({ name }), tool(DEFERRED)],
    'no-search-tool at /1/defer_loading',
  ]),
  [
    'a breakpoint on a deferred toolset',
    [BM25, toolset({ default_config: DEFERRED, ...CACHED })],
    'deferred-cache-control at /1/cache_control',
  ],
  [
    'a deferred search tool beside a loaded tool',
    [{ ...BM25, ...DEFERRED }, tool()],
    'deferred-search-tool at /0/defer_loading',
  ],
  [
    'a partly deferred toolset without a search tool',
    [toolset({ configs: { a: DEFERRED } })],
    'no-search-tool at /0/configs/a/defer_loading',
  ],
]);

testAccepted([
  [
    'a toolset with one loaded exception',
    [BM25, toolset({ default_config: DEFERRED, configs: { a: { defer_loading: false } } })],
  ],
  [
    'a deferred tool that an addition reveals',
    saying([otherTool(), tool(DEFERRED)], addition({ type: 'tool_reference', name: 'track_parcel' })),
  ],
  ...['load_capability', 'activateSkill', 'enable_toolset', 'plugin_loader'].map((name) => [
    `a loader named ${name}`,
    [otherTool({ name }), tool(DEFERRED)],
  ]),
  ...[
    'Load a bundle to access its full instructions and tools.',
    'Unlocks a tool by the name that you give it.',
    'Makes the deferred tools of one topic available.',
  ].map((description) => [`a loader described as: ${description}`, [otherTool({ description }), tool(DEFERRED)]]),
  ['a custom search tool', afterCustomSearch([])],
  ['a search tool that only its name shows to be one', [otherTool({ name: 'find_tools' }), tool(DEFERRED)]],
  [
    'a search tool that only its description shows to be one',
    [otherTool({ description: 'Searches the other tools by topic.' }), tool(DEFERRED)],
  ],
]);
