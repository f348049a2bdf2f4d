// The scores are worked out from the formula in docs/search.md, never taken from the index.
import { expect, test } from 'vitest';
import { BM25, DEFERRED, tool, toolWith } from '../../../../server/src/rules/samples.ts';
import { open } from '../../../support/documents.js';
import { previewSearch } from '../../../support/features.js';

const deferred = (name, description) => tool({ name, description, ...DEFERRED });

// A custom tool has five words in common with the others: name, description, input_schema, type and object.
// The search tool has 45 words. With those, the lengths are 45, 8, 12, 8, 19, 8 and 9, so N = 7 and the average length is 109 / 7.
const CATALOG = [
  BM25,
  deferred('weigh_crate', 'Weigh a crate.'),
  deferred('stack_crates', 'Stack crate on crate until the crates fill a shelf.'),
  deferred('seal_crate', 'Seal the crate.'),
  toolWith(
    { load: { type: 'string', description: 'The crates to carry.' }, speed: { enum: ['express', 'slow'] } },
    {},
    { name: 'book_truck', description: 'Book a truck.', ...DEFERRED },
  ),
  tool({ name: 'wash_truck', description: 'Wash a truck.' }),
  deferred('open_gate', 'Open the gate for a truck.'),
];

const namesOf = (hits) => hits.map(({ name }) => name);
const query = (text, limit, catalog = CATALOG) => previewSearch(open(catalog), { mode: 'bm25', text, limit });

test.each([
  // For weigh_crate: ln(1 + 3.5 / 4.5) × 2.5 / (1 + 1.5 × (0.25 + 0.75 × 8 × 7 / 109)) = 0.7365.
  [
    'a word that a tool repeats counts for less each time',
    'crate',
    { stack_crates: 1.0173, weigh_crate: 0.7365, seal_crate: 0.7365, book_truck: 0.5235 },
  ],
  [
    'a shorter tool scores higher, loaded or not',
    'truck',
    { wash_truck: 1.0582, open_gate: 1.0205, book_truck: 0.7522 },
  ],
  [
    'the scores of the words add up',
    'crate truck',
    {
      book_truck: 1.2756,
      wash_truck: 1.0582,
      open_gate: 1.0205,
      stack_crates: 1.0173,
      weigh_crate: 0.7365,
      seal_crate: 0.7365,
    },
  ],
  [
    'a word that the query repeats counts again',
    'truck truck crate',
    {
      wash_truck: 2.1165,
      open_gate: 2.041,
      book_truck: 2.0278,
      stack_crates: 1.0173,
      weigh_crate: 0.7365,
      seal_crate: 0.7365,
    },
  ],
  [
    'case, endings, punctuation and stop words make no difference',
    'Sealing the GATES!',
    { seal_crate: 2.1428, open_gate: 2.0664 },
  ],
  ['a value deep in a schema is found', 'express', { book_truck: 1.5231 }],
  ['a name is one word', 'wash_truck', { wash_truck: 2.1428 }],
  [
    'a word of nearly every tool still scores above zero',
    'object',
    {
      weigh_crate: 0.2658,
      seal_crate: 0.2658,
      wash_truck: 0.2658,
      open_gate: 0.2563,
      stack_crates: 0.2315,
      book_truck: 0.1889,
    },
  ],
  ['the search tool is ranked by its stand-in text', 'query', { tool_search_tool_bm25: 1.8947 }],
  ['a tool without a match is not returned', 'the pallet', {}],
])('%s', (_behaviour, text, scores) => {
  expect(query(text, 10).tools.map(({ name, score }) => [name, score])).toEqual(
    Object.entries(scores).map(([name, score]) => [name, expect.closeTo(score, 4)]),
  );
});

test('the search tool is shown as that, with a note that its text is a stand-in', () => {
  const { tools, notes } = query('query truck');
  expect(tools.map(({ isSearchTool }) => isSearchTool)).toEqual([true, false, false, false]);
  expect(tools[0].matches).toMatchObject([{ word: 'query', field: 'stand-in text', share: 1 }]);
  expect(notes).toEqual([expect.stringContaining('stand-in')]);
  expect(query('truck').notes).toEqual([]);
});

test('equal scores stand in the order of the list', () => {
  expect(namesOf(query('object', 3, CATALOG.toReversed()).tools)).toEqual(['wash_truck', 'seal_crate', 'weigh_crate']);
});

test('five tools are returned by default, even if the sixth ties with the fifth', () => {
  const { tools, below, total, tiedOut } = query('crate truck');
  expect([tools.length, namesOf(below), total, tiedOut]).toEqual([5, ['seal_crate'], 6, 1]);
});

test.each([
  ['returns tools in the order of the list, loaded ones too', 'truck', ['book_truck', 'wash_truck', 'open_gate']],
  ['ignores case', 'SEAL|Weigh', ['weigh_crate', 'seal_crate']],
  ['is anchored to each field', '_crate$|^the ', ['weigh_crate', 'seal_crate', 'book_truck']],
  ['matches the name of an argument', '^speed$', ['book_truck']],
  ['does not match from one field into the next', 'weigh_crate.+a crate', []],
  ['is not stemmed', 'crates', ['stack_crates', 'book_truck']],
  ['stops at five tools', 'crate|truck', ['weigh_crate', 'stack_crates', 'seal_crate', 'book_truck', 'wash_truck']],
  ['lists a match in the rest of a schema apart', 'express|gate', ['open_gate'], ['book_truck']],
])('a pattern %s', (_behaviour, text, returned, apart = []) => {
  const { tools, mightMatch } = previewSearch(open(CATALOG), { mode: 'regex', text });
  expect([namesOf(tools), namesOf(mightMatch)]).toEqual([returned, apart]);
});
