import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Frame } from '../../../server/src/sources/json/frame.ts';
import { meet, OUR_FILES } from '../../../server/src/workspace/walk.ts';
import { catalogText, keystroke } from '../../support/catalogs.js';
import { findings, open } from '../../support/documents.js';
import { runsTimes } from '../../support/runs.js';

const isJson = (text) => new Frame(text).value !== undefined;

test('a catalog that any keystroke has broken is reported, and never passed over', () => {
  const nearAnEnd = fc.tuple(keystroke, fc.integer({ min: -12, max: 12 })).map(([typed, at]) => ({ ...typed, at }));
  const property = fc.property(
    catalogText,
    fc.oneof(keystroke, nearAnEnd),
    async (clean, { at, removed, text: typed }) => {
      const start = (at + clean.length) % clean.length;
      const text = clean.slice(0, start) + typed + clean.slice(start + removed);
      const isJsonLines = text.split(/[\r\n]/).every((line) => line.trim() === '' || isJson(line));
      fc.pre(!isJson(text) && !isJsonLines && /"(input_schema|inputSchema|parameters)":/.test(text));

      const document = open(text);
      const reported =
        document.role === 'other'
          ? (await meet(document.workspace, document, OUR_FILES))?.problem
          : findings(document).find(({ severity }) => severity === 'error');
      expect(reported).toBeDefined();
    },
  );
  return fc.assert(property, runsTimes(5));
});
