import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../../../support/code-samples.js';
import { entriesOfPackage, openCode, toolsOf, unreadIn } from '../../../support/code.js';
import { replace } from '../../../support/documents.js';
import { runsTimes } from '../../../support/runs.js';

const SNIPPETS = ['', 'x', ' ', '\n', '\r\n', '    ', '😀', ...`'"\`(){}[],:.#\\`.split(''), '"""', '//', '/*', '${'];

/** Most edits break the code, so some are taken back after the others. */
const edits = fc.array(
  fc.record({
    place: fc.nat(9999),
    length: fc.constantFrom(0, 0, 1, 3, 40),
    text: fc.constantFrom(...SNIPPETS),
  }),
  { minLength: 1, maxLength: 5 },
);

/** All that is read, with where it stands. */
function readingOf(document) {
  const { source } = document;
  return {
    unread: source.problems.unreadCode(),
    tools: entriesOfPackage(document).map((entry) => ({
      written: entry.written,
      unknown: entry.unknown,
      extent: source.extentOf(entry),
      places: [['description'], ['input_schema', 'properties', 'id']].map((path) => source.locate({ entry, path })),
    })),
  };
}

describe.each(Object.entries(SAMPLES))('%s', (_label, { fileName, before, middle, after }) => {
  const whole = before + middle + after;

  test('an edited file reads as a fresh one does', async () => {
    const property = fc.property(edits, async (steps) => {
      const document = await openCode({ [fileName]: whole });
      const change = async (start, end, text) => {
        readingOf(document);
        replace(document, start, end, text);
        const fresh = await openCode({ [fileName]: document.buffer.text });
        // How the parser gets past an error that is left to it may depend on the tree that it had before.
        const isLeftToParser = fresh.home.gathering?.codeAt(fresh.path).file.faults.some(({ reach }) => reach) ?? true;
        if (!isLeftToParser) expect(readingOf(document)).toEqual(readingOf(fresh));
      };
      const undoing = [];
      for (const { place, length, text } of steps) {
        const old = document.buffer.text;
        const start = place % old.length;
        const end = Math.min(start + length, old.length);
        // An editor has no position inside a line break.
        if (old[start - 1] === '\r' || old[end - 1] === '\r') continue;
        undoing.unshift([start, start + text.length, old.slice(start, end)]);
        await change(start, end, text);
      }
      for (const step of undoing) await change(...step);
      expect(unreadIn(document)).toEqual([]);
    });
    await fc.assert(property, runsTimes(0.1));
  });

  test('the tools that an edit leaves alone keep their identity', async () => {
    const document = await openCode({ [fileName]: whole });
    const earlier = entriesOfPackage(document);
    replace(document, whole.indexOf('Books'), whole.indexOf('Books'), 'Quickly. ');
    const changed = entriesOfPackage(document).filter((entry) => !earlier.includes(entry));
    expect(changed.map(({ name }) => name)).toEqual(['middle']);
  });
});

test('an edit to a constant reaches the tool that imports it', async () => {
  const texts = await openCode({
    'server.ts': "import { TEXT } from './texts';\nserver.tool('track', TEXT, {}, track);",
    'texts.ts': "export const TEXT = 'Tracks.';",
  }).then(({ workspace }) => workspace.openDocuments.find(({ path }) => path.endsWith('texts.ts')));
  expect(toolsOf(texts).track.written.description).toBe('Tracks.');
  replace(texts, 27, 27, ' a parcel');
  expect(toolsOf(texts).track.written.description).toBe('Tracks a parcel.');
});
