import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { manyTools, tool } from '../../../../server/src/rules/samples.ts';
import { open, replace } from '../../../support/documents.js';
import { previewSearch } from '../../../support/features.js';

// So few words and names that tools share terms, tie, and are sometimes identical.
const phrase = fc
  .array(fc.constantFrom('crate', 'crates', 'truck', 'gate', 'shelf', 'the'), { minLength: 1, maxLength: 6 })
  .map((words) => words.join(' '));
const anyTool = fc.record({ name: fc.constantFrom('weigh', 'seal', 'stack', 'gate'), description: phrase }).map(tool);

const EDITS = {
  insert: (tools, { at, added }) => tools.toSpliced(at, 0, added),
  remove: (tools, { at }) => tools.toSpliced(at, 1),
  reword: (tools, { at, added }) => tools.with(at, { ...tools[at], description: added.description }),
  reorder: (tools, { at, to }) => tools.toSpliced(at, 1).toSpliced(to, 0, tools[at]),
};
const anyStep = fc.record({
  kind: fc.constantFrom(...Object.keys(EDITS)),
  at: fc.nat(20),
  to: fc.nat(8),
  added: anyTool,
  // The index catches up only when it is asked, so it may have several edits to follow at once.
  isSearched: fc.boolean(),
});

const layOut = (tools) => `[\n${tools.map((entry) => JSON.stringify(entry)).join(',\n')}\n]`;

/** Replaces only the text that differs, so that the other tools stay indexed. */
function editTo(document, tools) {
  const [before, after] = [document.buffer.text, layOut(tools)];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  replace(document, head, before.length - tail, after.slice(head, after.length - tail));
}

const ranking = (document, text) =>
  previewSearch(document, { mode: 'bm25', text, limit: 20 }).tools.map(({ name, score }) => [name, score]);

function openAndIndex(tools, text) {
  const document = open(layOut(tools));
  ranking(document, text);
  return document;
}

function expectAsIfReopened(document, tools, text) {
  expect(ranking(document, text)).toEqual(ranking(open(layOut(tools)), text));
}

describe('an edited catalog has the scores and the order of a freshly opened one', () => {
  test('as tools are inserted, removed, reworded and reordered', async () => {
    const catalog = fc.array(anyTool, { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.property(catalog, fc.array(anyStep, { minLength: 1 }), phrase, (first, steps, words) => {
        // Every tool holds "object", so each one's score and place are compared.
        const text = `${words} object`;
        const document = openAndIndex(first, text);
        let tools = first;
        for (const step of steps) {
          const places = step.kind === 'insert' ? tools.length + 1 : tools.length;
          if (places === 0) continue;
          tools = EDITS[step.kind](tools, { ...step, at: step.at % places });
          editTo(document, tools);
          if (step.isSearched) expectAsIfReopened(document, tools, text);
        }
        expectAsIfReopened(document, tools, text);
      }),
    );
  });

  test('for a word of over a hundred tools, whose weights are remembered', () => {
    const tools = manyTools(120);
    const document = openAndIndex(tools, 'parcel');
    const edited = tools.with(60, tool({ description: 'Parcel after parcel.' }));
    editTo(document, edited);
    expectAsIfReopened(document, edited, 'parcel');
  });

  test('when a word comes back after so many edits that unused words were swept out', () => {
    const worded = (description) => [tool({ name: 'weigh', description }), tool()];
    const document = openAndIndex(worded('crate'), 'crate');
    for (let count = 0; count < 2100; count++) {
      editTo(document, worded(`draft${count}`));
      ranking(document, 'crate');
    }
    editTo(document, worded('crate'));
    expectAsIfReopened(document, worded('crate'), 'crate parcel');
  });
});
