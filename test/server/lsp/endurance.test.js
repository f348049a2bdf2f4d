import { once } from 'node:events';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { generateTools, withSearch } from '../../../scripts/bench/catalog.ts';
import { tool, toolWith } from '../../../server/src/rules/samples.ts';
import { toText } from '../../support/documents.js';
import { startEditor } from '../../support/language-client.js';

const REPORT_HEAP =
  "data:text/javascript,process.on('SIGUSR2',()=>{gc();process.stderr.write(String(process.memoryUsage().heapUsed))})";
const CATALOG = toText(withSearch(generateTools(300)));
const CATALOG_LINES = CATALOG.split('\n');
const SEARCH = { search: { mode: 'bm25', text: 'create an issue' } };

async function heapMegabytes({ server }) {
  server.kill('SIGUSR2');
  return Number(String(await once(server.stderr, 'data'))) / 2 ** 20;
}

/** How much the heap grows from the end of the first round, which warms everything up, to the end of the last. */
async function growth(rounds, round) {
  const editor = await startEditor({ nodeFlags: ['--expose-gc', '--import', REPORT_HEAP] });
  await round(editor, 0);
  const before = await heapMegabytes(editor);
  for (let index = 1; index < rounds; index++) await round(editor, index);
  return (await heapMegabytes(editor)) - before;
}

const onPosix = test.skipIf(process.platform === 'win32');

onPosix(
  '10,000 random edits leave memory flat',
  async () => {
    const strokes = await fc.sample(
      fc.tuple(
        fc.nat(CATALOG_LINES.length - 1),
        fc.nat(40),
        fc.oneof(fc.constantFrom('"', '{', '}', ',', '['), fc.stringMatching(/^[a-z ]{1,9}$/)),
      ),
      5000,
    );
    const grown = await growth(10, async (editor, round) => {
      if (round === 0) await editor.open('a.json', CATALOG);
      for (const [index, [line, column, text]] of strokes.slice(500 * round, 500 * (round + 1)).entries()) {
        const start = { line, character: Math.min(column, CATALOG_LINES[line].length) };
        for (const change of [
          { range: { start, end: start }, text },
          { range: { start, end: { line, character: start.character + text.length } }, text: '' },
        ]) {
          await editor.connection.sendNotification('textDocument/didChange', {
            textDocument: { uri: editor.uri('a.json'), version: 2 },
            contentChanges: [change],
          });
          await (index % 5 === 0 ? editor.diagnostics('a.json') : editor.ask('toolwright/preview', 'a.json', SEARCH));
        }
      }
    });
    expect(grown).toBeLessThan(4);
  },
  180_000,
);

onPosix(
  'opening and closing 200 catalogs leaves memory flat',
  async () => {
    const grown = await growth(10, async (editor, round) => {
      for (let index = 0; index < 20; index++) {
        const name = `${round}-${index}.json`;
        await editor.open(name, CATALOG.replaceAll('the ', `word${round}x${index}aaaaaaaaaaaa `));
        await Promise.all([editor.diagnostics(name), editor.ask('toolwright/preview', name, SEARCH)]);
        await editor.close(name);
      }
      await editor.diagnostics('none.json');
    });
    expect(grown).toBeLessThan(4);
  },
  180_000,
);

test('bad input gets a clear answer under a cap on memory, and the server goes on serving', async () => {
  const editor = await startEditor({ nodeFlags: ['--max-old-space-size=256'] });
  const runaway = `${'a'.repeat(60)}!`;
  const messageFor = async (content) => {
    await editor.open('a.json', content);
    return (await editor.diagnostics('a.json'))[0].message;
  };
  expect(await messageFor(toText([tool()]) + ' '.repeat(51 * 2 ** 20))).toContain('50 MB');
  expect(await messageFor(`[{"name": "a", "input_schema": ${'{"items":'.repeat(200_000)}`)).toContain('256 levels');
  expect(
    await messageFor([
      toolWith({ b: { description: runaway, pattern: '^(a+)+$' } }, {}, { input_examples: [{ b: runaway }] }),
    ]),
  ).toContain('over 1 s');
  expect(
    await editor.ask('toolwright/preview', 'a.json', { search: { mode: 'regex', text: '^(a+)+$' } }),
  ).toMatchObject({ status: 'declined' });
  expect(await messageFor([tool({ name: 'a.b' })])).toContain('"a.b"');
});
