import { DEFERRED, tool, withSearches } from '../../../server/src/rules/samples.ts';
import { REGEX, searched, testAccepted, testErrors, testWarnings } from '../../support/rule-cases.js';

const SEARCHES_FILE = { fileName: 'tools.searches.json' };

testErrors([
  ['a query of 501 code points', withSearches({ query: '🚀'.repeat(501) }), 'search-too-long at /searches/0/query'],
  ['a limit of 0', withSearches({ query: 'a', limit: 0 }), 'invalid-search at /searches/0/limit'],
  ['an empty expectAny', withSearches({ query: 'a', expectAny: [] }), 'invalid-search at /searches/0/expectAny'],
  [
    'an alternative that is not in the catalog',
    withSearches({ query: 'parcel', expectAny: ['track_parcel', 'scan'] }),
    'unknown-tool-name at /searches/0/expectAny/1',
  ],
  ['searches that are no list', { ...withSearches(), searches: {} }, 'invalid-search at /searches'],
  ['a search that is no object', withSearches('parcel'), 'invalid-search at /searches/0'],
  [
    'an unknown key on a search',
    withSearches({ query: 'parcel', expects: [] }),
    'invalid-search at /searches/0/expects',
  ],
  ['both a query and a pattern', withSearches({ query: 'a', pattern: 'a' }), 'invalid-search at /searches/0'],
  ['a catalog that is not there', { catalog: 'gone.json', searches: [] }, 'invalid-search at /catalog', SEARCHES_FILE],
  ['a pattern of 201 characters', withSearches({ pattern: 'x'.repeat(201) }), 'search-too-long at /searches/0/pattern'],
  [
    'rejecting a tool that is not in the catalog',
    withSearches({ query: 'a', reject: ['scan'] }),
    'unknown-tool-name at /searches/0/reject/0',
  ],
]);

testWarnings([
  [
    'a search that returns none of its alternatives',
    withSearches({ query: 'shipment', expectAny: ['track_parcel'] }),
    'unmet-expectation at /searches/0/expectAny',
  ],
  [
    'a long query in the history',
    searched({ query: 'x'.repeat(501) }),
    'search-too-long at /messages/0/content/0/input/query',
  ],
  [
    'a search that returns what it rejects',
    withSearches({ pattern: 'parcel', reject: ['track_parcel'] }),
    'unmet-expectation at /searches/0/reject/0',
  ],
  [
    'a saved pattern that runs away',
    {
      tools: [REGEX, tool({ description: `Track a parcel to its door: ${'a'.repeat(60)}!`, ...DEFERRED })],
      searches: [{ pattern: '(a+)+$', expect: ['track_parcel'] }],
    },
    'unmet-expectation at /searches/0/pattern',
  ],
]);

testAccepted([
  ['a query of 500 code points', withSearches({ query: '🚀'.repeat(500) })],
  ['a pattern of 200 characters', withSearches({ pattern: 'x'.repeat(200) })],
  ['a long task, which only the API can run', withSearches({ task: 'x'.repeat(501), expect: ['track_parcel'] })],
]);
