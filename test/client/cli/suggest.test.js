// `toolwright defer --suggest`
import { expect, test } from 'vitest';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import { project } from '../../support/project.js';

const THINGS = ['van', 'box', 'label', 'depot', 'route', 'stamp', 'scale'];
const toolsWith = (loaded) => [
  BM25,
  ...THINGS.map((name) => tool({ name, description: `Manage a ${name}.`, ...(name !== loaded && DEFERRED) })),
];
const finds = (name, times = 1) => Array.from({ length: times }, () => ({ query: name, expect: [name] }));
const misses = (name, times = 1) => finds(name, times).map((search) => ({ ...search, query: 'zebra' }));
const calls = (...names) =>
  names
    .map((name, index) => ({
      type: 'message',
      id: `msg_${index}`,
      role: 'assistant',
      content: [{ type: 'tool_use', id: `toolu_${index}`, name, input: {} }],
    }))
    .map((message) => JSON.stringify(message))
    .join('\n');
const withSearches = (searches, others = {}) =>
  project({ 'a.json': toolsWith(), 'a.searches.json': { catalog: 'a.json', searches }, ...others });
const namesIn = (result) => result.json().tools.map(({ name }) => name);

test('calls weigh most, then misses, then the number of searches', async () => {
  const searches = [...finds('van', 9), ...misses('box'), ...misses('label', 2), ...finds('depot'), ...finds('route')];
  const { run, read } = withSearches(searches, { 'log.jsonl': calls('route', 'stamp', 'stamp') });
  const before = read('a.json');
  const { code, out } = await run('defer a.json --suggest --logs log.jsonl');
  expect(code).toBe(0);
  expect(out).toMatch(/stamp +\d+ tokens +It is called 2 times in the logs\./);
  expect(out).toContain('It is called 1 time in the logs and expected by 1 saved search.');
  expect(out).toContain('It is not returned by 2 of its 2 saved searches.');
  expect(out).toContain('--keep stamp,route,label,box,van\n');
  expect(read('a.json')).toBe(before);
});

test('at most five are proposed, and none that the catalog lacks', async () => {
  const { run } = withSearches([...misses('gone', 3), ...THINGS.flatMap((name) => misses(name))]);
  expect(namesIn(await run('defer a.json --suggest --format json'))).toEqual(THINGS.slice(0, 5));
});

test('a tool is still proposed once it is loaded, and a short list is not filled up', async () => {
  const { run } = withSearches([...misses('box'), ...finds('van')], { 'a.json': toolsWith('box') });
  expect((await run('defer a.json --suggest --format json')).json()).toMatchObject({
    tools: [{ name: 'box', misses: 1 }],
    shortfall: 'There is evidence for only 1 tool.',
  });
});

test.each([
  [[], '', 'the catalog has no saved searches.'],
  [[...finds('van', 3), ...finds('box', 3)], '', 'no tool stands out in the saved searches.'],
  [[], ' --logs log.jsonl', 'the catalog has no saved searches and the logs show no call of its tools.'],
])('without evidence it says so (%#)', async (searches, flags, cause) => {
  const { code, out } = await withSearches(searches, { 'log.jsonl': calls('gone') }).run(
    `defer a.json --suggest${flags}`,
  );
  expect([code, out]).toEqual([0, expect.stringContaining(`no evidence for which tools to keep loaded: ${cause}`)]);
  expect(out).not.toContain('--keep');
});

test('a name that a shell would act on is not put into the command', async () => {
  const name = 'van$(x)';
  const { out } = await withSearches(misses(name), { 'a.json': [tool({ name })] }).run('defer a.json --suggest');
  expect(out).toContain(name);
  expect(out).not.toContain('--keep');
});

test.each([
  ['--suggest', 'b.searches.json: It is not valid JSON'],
  ['--suggest --keep van', 'cannot be used with'],
  ['--logs a.json --keep van', 'cannot be used with'],
])('%s beside a broken file of searches exits with 2', async (flags, message) => {
  const { run } = withSearches([], { 'b.searches.json': '{ "catalog": "a.json", "searches": [' });
  expect(await run(`defer a.json ${flags}`)).toMatchObject({ code: 2, err: expect.stringContaining(message) });
});
