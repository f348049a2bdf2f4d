import { expect, test } from 'vitest';
import { BM25, DEFERRED, manyTools, otherTool, tool } from '../../../server/src/rules/samples.ts';
import { project } from '../../support/project.js';

const HEAVY = tool({ name: 'weigh_crate', description: 'Weigh a crate. '.repeat(100), ...DEFERRED });
const TOOLS = [BM25, otherTool(), HEAVY, ...manyTools(9, DEFERRED)];
const asking = (query, limit) => ({ query, limit, reject: ['track_parcel_9'] });

async function budgetOf(files) {
  const { run } = project(files);
  const [{ out }, result] = await Promise.all([run('budget tools.json'), run('budget tools.json --format json')]);
  const budget = result.json();
  const [heavy, light] = ['weigh_crate', 'track_parcel_1'].map(
    (name) => budget.tools.find((row) => row.name === name).tokens,
  );
  return { ...budget, out, heavy, light };
}

test('without saved searches, a search loads average tools, and at worst the heaviest', async () => {
  const { tokens, searches, heavy, light, out } = await budgetOf({ 'tools.json': TOOLS });
  expect([tokens.perSearch, searches.worst]).toEqual([
    Math.round((heavy + 9 * light) / 2),
    { tokens: heavy + 4 * light },
  ]);
  expect(out).toContain('Without saved searches');
});

test('saved searches, in the catalog and beside it, pay for the deferred tools that they return', async () => {
  const { tokens, searches, heavy, light, out } = await budgetOf({
    'tools.json': { tools: TOOLS, searches: [asking('parcel', 2), asking('shipping')] },
    'tools.searches.json': {
      catalog: 'tools.json',
      searches: [asking('crate'), { task: 'Weigh it', expect: ['weigh_crate'] }, { pattern: '(', expect: [] }],
    },
  });
  expect(tokens.perSearch).toBe(Math.round((2 * light + heavy) / 3));
  expect(searches).toEqual({
    count: 3,
    leftOut: 2,
    unreadFiles: [],
    worst: { tokens: heavy, search: { mode: 'bm25', text: 'crate' } },
  });
  expect(out).toMatch(new RegExp(`The worst search adds +${heavy}\\n`));
  expect(out).toContain('from 3 saved searches. The worst is query "crate".\n2 saved searches have no offline result.');
});

test('a broken file of searches is named', async () => {
  const { out } = await budgetOf({
    'tools.json': TOOLS,
    'tools.searches.json': '{"catalog": "tools.json", "searches": [{',
  });
  expect(out).toContain('tools.searches.json could not be read in full.');
});

test('the rows and the fixed costs add up to the totals', async () => {
  const { tokens, tools, prompt, searchTool } = await budgetOf({ 'tools.json': TOOLS });
  const sum = (rows) => rows.reduce((total, row) => total + row.tokens, prompt);
  expect(tokens).toMatchObject({
    all: sum(tools),
    upfront: searchTool + sum(tools.filter(({ deferred }) => !deferred)),
  });
});
