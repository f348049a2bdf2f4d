import { expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver/node';
import { startEditor } from '../../support/language-client.js';
import { finds, toolsFrom } from '../../support/tuning.js';

const FILE = {
  tools: toolsFrom({ refund: 'Refund a payment.', ship: 'Ship a parcel.' }),
  searches: [finds('money', 'refund'), finds('dispatch', 'ship')],
};

test("tuning tells its stages, and gives each tool's edit with the document's version, but makes none", async () => {
  const editor = await startEditor();
  const stages = [];
  editor.connection.onNotification('toolwright/tuningStage', ({ stage }) => void stages.push(stage));
  await editor.open('tools.json', FILE);
  expect((await editor.ask('toolwright/tune', 'tools.json')).edits).toMatchObject([
    { name: 'refund', version: 1, edits: [{ text: ' Search-terms: money.' }] },
    { name: 'ship', version: 1, edits: [{ text: ' Search-terms: dispatch.' }] },
  ]);
  expect([stages.length, editor.received.edits]).toEqual([3, []]);
});

test('tuning can be cancelled', async () => {
  const editor = await startEditor();
  await editor.open('tools.json', FILE);
  const cancellation = new CancellationTokenSource();
  cancellation.cancel();
  const outcome = editor.connection.sendRequest(
    'toolwright/tune',
    { uri: editor.uri('tools.json') },
    cancellation.token,
  );
  expect(await outcome).toEqual({ refused: 'Tuning was cancelled.' });
});

test('tuning offers no edit while the settings that guard files are broken', async () => {
  const editor = await startEditor({ files: { 'toolwright.json': '{"exclude": 3}' } });
  await editor.open('tools.json', FILE);
  expect((await editor.ask('toolwright/tune', 'tools.json')).refused).toContain('toolwright.json must be mended');
});
