// The scores are worked out from the formula in docs/search.md, never taken from the index.
import { expect, test } from 'vitest';
import { BM25, DEFERRED, tool, toolWith } from '../../../../server/src/rules/samples.ts';
import { open } from '../../../support/documents.js';
import { previewSearch } from '../../../support/features.js';

const deferred = (name, description) => tool({ name, description, ...DEFERRED });

// A custom tool has five words in common with the others: name, description, input_schema, type and object.
// With those, the lengths are 1, 8, 12, 8, 19, 8 and 9, so N = 7 and the average length is 65 / 7.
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
  // For weigh_crate: ln(1 + 3.5 / 4.5) × 2.2 / (1 + 1.2 × (0.25 + 0.75 × 8 × 7 / 65)) = 0.6099.
  [
    'a word that a tool repeats counts for less each time',
    'crate',
    { stack_crates: 0.8508, weigh_crate: 0.6099, seal_crate: 0.6099, book_truck: 0.4029 },
  ],
  [
    'a shorter tool scores higher, loaded or not',
    'truck',
    { wash_truck: 0.8763, open_gate: 0.8372, book_truck: 0.5789 },
  ],
  [
    'the scores of the words add up',
    'crate truck',
    {
      book_truck: 0.9818,
      wash_truck: 0.8763,
      stack_crates: 0.8508,
      open_gate: 0.8372,
      weigh_crate: 0.6099,
      seal_crate: 0.6099,
    },
  ],
  [
    'a word that the query repeats counts again',
    'truck truck crate',
    {
      wash_truck: 1.7526,
      open_gate: 1.6744,
      book_truck: 1.5608,
      stack_crates: 0.8508,
      weigh_crate: 0.6099,
      seal_crate: 0.6099,
    },
  ],
  [
    'case, endings, punctuation and stop words make no difference',
    'Sealing the GATES!',
    { seal_crate: 1.7745, open_gate: 1.6953 },
  ],
  ['a value deep in a schema is found', 'express', { book_truck: 1.1723 }],
  ['a name is one word', 'wash_truck', { wash_truck: 1.7745 }],
  [
    'a word of nearly every tool still scores above zero',
    'object',
    {
      weigh_crate: 0.2201,
      seal_crate: 0.2201,
      wash_truck: 0.2201,
      open_gate: 0.2103,
      stack_crates: 0.1855,
      book_truck: 0.1454,
    },
  ],
  ['a tool without a match is not returned', 'the pallet', {}],
])('%s', (_behaviour, text, scores) => {
  expect(query(text, 10).tools.map(({ name, score }) => [name, score])).toEqual(
    Object.entries(scores).map(([name, score]) => [name, expect.closeTo(score, 4)]),
  );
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
