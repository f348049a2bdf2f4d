import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, manyTools, tool, toolWith } from '../../../server/src/rules/samples.ts';
import { findings, open } from '../../support/documents.js';
import { fixAll } from '../../support/features.js';
import { REGEX, testAccepted, testMessages, testSilent } from '../../support/rule-cases.js';

const named = (...names) => names.map((name) => tool({ name }));
const described = (...descriptions) =>
  descriptions.map((description, index) => tool({ name: `task_${index}`, description }));
const LONG = 'Move one heavy crate from its shelf to the loading bay at';
const UNSPACED = tool({ description: '倉庫にある荷物の重さを量ります。', ...DEFERRED });
const rivals = (count) => manyTools(count, { description: 'Weigh a crate, and weigh a crate again.' });
const outranked = tool({ name: 'weigh_crate', description: 'Tell how heavy one crate is.', ...DEFERRED });

testAccepted([
  [
    'a description that starts with "Todo"',
    [tool({ description: 'Todo items are listed, with their dates and owners.' })],
  ],
  ['a tool that only regex search looks for', [REGEX, tool({ name: 'fetch_widget', ...DEFERRED })]],
]);

test.each([
  [undefined, 'has no description'],
  [' ', 'an empty description'],
  ['TODO: write this before the launch next week', 'a placeholder'],
  ['This tool tracks the parcels.', 'only repeats its name'],
  ['Finds a shipment', 'only 3 words'],
])('weak-description says which it is: %s', (description, reason) => {
  expect(findings(open([tool({ description })]))).toMatchObject([
    { rule: 'weak-description', message: expect.stringContaining(reason) },
  ]);
});

const CODES = '\nError Responses:\n400: Bad request';
const padded = (count, first, pad = (text) => text + CODES) => [
  tool({ name: 'get_crate', description: pad(first) }),
  ...Array.from({ length: count - 1 }, (_, index) =>
    tool({ name: `task_${index}`, description: pad(`${LONG} ${index}.`) }),
  ),
];

testMessages('weak-description', [
  ['such as "Error Responses:", "get_crate" has a description that only repeats its name', padded(5, 'Get a crate')],
  ['of only 2 words: "Reads one."', padded(5, 'Reads one.', (text) => `Part of the depot's own system. ${text}`)],
  ['of only 1 word: "Reads"', padded(5, 'Reads', (text) => `The depot's own system | ${text}`)],
  ['a placeholder', padded(5, 'TODO')],
  ['a placeholder', described('Not yet written')],
]);

testSilent('weak-description', [
  ['a short but whole statement', [tool({ name: 'add', description: 'Add two numbers.' })]],
  ['a line that only four tools share', padded(4, 'Get a crate')],
  ['a good sentence beside boilerplate', padded(5, 'Tell what one crate holds and where it stands.')],
  ['one description that many tools have in full', described(...Array(5).fill(LONG))],
  [
    'variants that share the sentence that says what they do',
    ['us', 'eu', 'uk', 'jp', 'au'].map((region) =>
      tool({
        name: `${region}_track_parcel`,
        description: `Track a parcel and tell when it will arrive. Region: ${region}.`,
      }),
    ),
  ],
]);

testMessages('short-description', [
  ['in 3 words', described('Add two numbers.')],
  ['in 7 words', described('Tell where one shipment is right now.')],
]);

testSilent('short-description', [
  ['eight words', described('Tell where one late shipment is right now.')],
  ['a description that is reported as weak', described('Finds a shipment')],
]);

testMessages('unfindable-tool', [
  ['does not find "weigh_box"', [BM25, tool({ name: 'weigh_box', ...DEFERRED })]],
  ['"weigh_crate" ranks 6th', [BM25, ...rivals(5), outranked]],
]);

testSilent('unfindable-tool', [['a tool that ranks fifth', [BM25, ...rivals(4), outranked]]]);

testSilent('unspaced-text', [
  ['a loaded tool', [BM25, { ...UNSPACED, defer_loading: false }]],
  ['a catalog with regex search alone', [REGEX, UNSPACED]],
]);

testMessages('unspaced-text', [['倉庫にある荷物', [BM25, UNSPACED]]]);

testMessages('similar-description', [
  ['"task_1" is described almost like "task_0"', described(`${LONG} dawn`, `${LONG} dusk`)],
]);

testSilent('similar-description', [
  ['short descriptions that differ by a word', described('Open the gate of one depot', 'Shut the gate of one depot')],
  ['long descriptions that differ by two words', described(`${LONG} early dawn`, `${LONG} late dusk`)],
]);

testSilent('stray-namespace', [
  ['tools that share a verb', named('enable_a', 'enable_b', 'weigh', 'enable_c')],
  ['a tool between only two that share a prefix', named('depot_open', 'weigh', 'depot_close')],
]);

testSilent('opaque-name', [
  ['a short word', named('run_7')],
  ['an abbreviation that the description uses', [tool({ name: 'vat_7', description: 'Work out the VAT.' })]],
]);

testSilent('undescribed-argument', [
  ['an argument with listed values', [toolWith({ a: { enum: ['air', 'sea'] } })]],
  ['a nested property', [toolWith({ a: { description: 'The address.', properties: { b: {} } } })]],
]);

describe('unfindable-tool', () => {
  const unfindable = (content, options) =>
    findings(open(content, options)).flatMap(({ rule, message }) => (rule === 'unfindable-tool' ? message : []));
  const deferred = (name, description) => tool({ name, description, ...DEFERRED });
  const lost = deferred('weigh_crate', 'Tell how heavy it is.');

  test.each([
    ['a prefix of several tools', 'acme_weigh_crate', 'weigh crate'],
    ['a prefix of most tools', 'acme_weigh', 'weigh'],
    ['the prefix of an MCP server', 'mcp__depot__weigh_crate', 'weigh crate'],
    ['no first word that is the subject', 'crate_weigh', 'crate weigh'],
  ])('leaves out %s', (_kind, name, query) => {
    const others = ['seal', 'wash'].map((verb) => deferred(`acme_${verb}`, `${verb} it.`));
    expect(unfindable([BM25, ...others, { ...lost, name }])).toEqual([expect.stringContaining(`for "${query}"`)]);
  });

  test('does not ask for the prefix of a tool that is found without it', () => {
    const others = manyTools(6, { description: 'Acme, by Acme.', ...DEFERRED });
    expect(
      unfindable([BM25, ...others, deferred('mcp__acme__weigh', `Weigh. ${'More words. '.repeat(90)}`)]).join(),
    ).not.toContain('mcp__acme');
  });

  const toolSpec = { name: lost.name, description: lost.description, inputSchema: { json: lost.input_schema } };
  test.each([
    ['a list for Converse', [{ toolSpec }]],
    ['a request without a search tool', { model: 'claude-opus-5', messages: [], tools: [tool(), lost] }],
    ['a catalog for Converse', [tool(), lost], { settings: { platform: 'bedrock-converse' } }],
    ['a model without tool search', [tool(), lost], { settings: { model: 'claude-opus-4-1' } }],
  ])('is silent in %s', (_place, content, options) => {
    expect(unfindable([tool(), lost])).toHaveLength(1);
    expect(unfindable(content, options)).toEqual([]);
  });

  test('is fixed by a closing line, which takes in the words of one that is there', () => {
    const fixed = (description) =>
      fixAll(open([BM25, { ...lost, description }]), 'all').result.catalog.entries[1].description;
    expect(fixed('Tell its mass.')).toBe('Tell its mass. Search-terms: weigh, crate.');
    expect(fixed('Tell its mass. Search-terms: scale.')).toBe('Tell its mass. Search-terms: scale, weigh, crate.');
  });
});
