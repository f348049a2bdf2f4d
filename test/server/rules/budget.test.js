import { BM25, DEFERRED, manyTools, otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import { testErrors, testMessages, testSilent } from '../../support/rule-cases.js';

const keeping = (...keepLoaded) => ({ settings: { keepLoaded } });
const limitedTo = (maxUpfrontTokens) => ({ settings: { maxUpfrontTokens } });
const wordy = (words) => tool({ description: 'parcel '.repeat(words) });

testErrors([
  [
    'the heaviest loaded tool of a catalog over its budget',
    [otherTool(), wordy(200), { ...wordy(400), name: 'scan', ...DEFERRED }],
    'over-budget at /1/name',
    limitedTo(100),
  ],
  ['a budget that the search tool alone breaks', [BM25, tool(DEFERRED)], 'over-budget at ', limitedTo(100)],
]);

testMessages('no-everyday-tools', [
  ['Load the three to five most used tools', [BM25, ...manyTools(10, DEFERRED)]],
  ['Load "track_parcel" up front', [BM25, otherTool(), tool(DEFERRED)], keeping('track_*')],
]);

testSilent('no-everyday-tools', [
  ['nine deferred tools', [BM25, ...manyTools(9, DEFERRED)]],
  ['ten deferred tools beside a loaded one', [BM25, otherTool(), ...manyTools(10, DEFERRED)]],
  ['a catalog that loads one of the kept tools', [BM25, otherTool(), tool(DEFERRED)], keeping('track_*', 'print_*')],
]);

testMessages('tool-search-unused', [
  ['loads 10 tools', manyTools(10)],
  ['loads over 10,000 tokens', [wordy(10_000)]],
]);

testSilent('tool-search-unused', [
  ['nine small tools', manyTools(9)],
  ['a model without tool search', request(manyTools(10), { model: 'claude-opus-4-1' })],
]);

testSilent('too-many-loaded', [
  ['thirty loaded tools', [BM25, tool(DEFERRED), ...manyTools(30)]],
  ['a catalog that defers nothing', manyTools(31)],
]);
