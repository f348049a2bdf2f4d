import { expect, test } from 'vitest';
import { tool } from '../../../server/src/rules/samples.ts';
import { listed } from '../../support/documents.js';

test('settings change a severity, silence tools by glob and exclude paths', () => {
  const catalog = [tool({ name: 'old_a', description: '' }), tool({ name: 'new_b', description: '' })];
  const settings = {
    rules: { 'weak-description': 'error' },
    ignore: { 'weak-description': ['old_*'] },
    exclude: ['vendor'],
  };
  expect(listed(catalog, ['error'], { settings })).toEqual(['weak-description at /1/description']);
  expect(listed(catalog, ['error'], { settings, fileName: 'vendor/tools.json' })).toEqual([]);
});

test('a glob with "!" is an exception to the others', () => {
  const settings = { exclude: ['vendor', '!vendor/ours.json'] };
  const isChecked = (fileName) => listed([tool({ name: 'a.b' })], ['error'], { settings, fileName }).length > 0;
  expect(['tools.json', 'vendor/theirs.json', 'vendor/ours.json'].map(isChecked)).toEqual([true, false, true]);
});
