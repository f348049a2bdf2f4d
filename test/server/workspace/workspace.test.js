import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { checkerOf } from '../../../server/src/features/check/checker.ts';
import { tool } from '../../../server/src/rules/samples.ts';
import { Document } from '../../../server/src/workspace/document.ts';
import { Workspace } from '../../../server/src/workspace/workspace.ts';
import { open, replace, toText } from '../../support/documents.js';

function onFakeDisk(texts) {
  const looks = [];
  const workspace = new Workspace({
    stampOf: (path) => (looks.push(path), texts[path]),
    skim: (path) => texts[path],
    read: (path) => ({ text: texts[path], mark: null, isExact: true }),
  });
  const document = workspace.open(
    new Document(workspace, resolve('/a/b/tools.json'), toText([tool({ description: 'TODO' })])),
  );
  return {
    workspace,
    looks,
    rulesFound: () =>
      checkerOf(workspace, document)
        .findings()
        .map(({ rule }) => rule.id),
  };
}

test('each folder is asked for its settings once, however often they are needed', () => {
  const { looks, rulesFound } = onFakeDisk({});
  rulesFound();
  rulesFound();
  expect(looks).toEqual(['/a/b', '/a', '/'].map((folder) => resolve(folder, 'toolwright.json')));
});

test('settings that have changed on disk count once the workspace looks again', () => {
  const texts = {};
  const { workspace, rulesFound } = onFakeDisk(texts);
  expect(rulesFound()).toEqual(['weak-description']);
  texts[resolve('/a/toolwright.json')] = toText({ rules: { 'weak-description': 'off' } });
  workspace.recheck();
  expect(rulesFound()).toEqual([]);
});

test('a large file of another kind is not read again, until an edit near a sign of tools', () => {
  const document = open({ padding: 'x'.repeat(2_000_000), tools: ['hammer'] });
  expect(document.role).toBe('other');
  replace(document, 20, 20, 'x');
  expect(document.isWorthReading).toBe(false);
  const at = document.buffer.text.indexOf('"hammer"');
  replace(document, at, at + '"hammer"'.length, toText(tool()));
  expect(document.role).toBe('catalog');
});
