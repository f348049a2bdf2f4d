import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { editFor, toCatalogEdits } from '../../../server/src/features/check/fixes.ts';
import { BM25, otherTool, request, tool } from '../../../server/src/rules/samples.ts';
import { catalogText } from '../../support/catalogs.js';
import { afterEdits, open, replace } from '../../support/documents.js';
import { checkerFor } from '../../support/features.js';
import { runsTimes } from '../../support/runs.js';

const namesOf = (catalog) => catalog.indexByName.keys();

test('a catalog stays as it was when its text is edited', () => {
  const document = open([tool(), otherTool()]);
  const before = document.catalog;
  const at = document.buffer.text.indexOf('track_parcel');
  replace(document, at, at, 'slowly_');
  expect(namesOf(document.catalog)).toEqual(['slowly_track_parcel', 'print_label']);
  expect(namesOf(before)).toEqual(['track_parcel', 'print_label']);
});

test('`with` gives a new catalog that shares the other entries, and leaves the old one whole', () => {
  const { catalog } = open(request([tool(), otherTool()]));
  const changed = catalog.with([
    { entry: catalog.entries[0], changes: [{ op: 'set', path: ['name'], value: 'trace' }] },
    { add: [BM25], list: catalog.lists[0], at: 'first' },
    { file: [{ op: 'set', path: ['model'], value: 'claude-opus-5-5' }] },
  ]);
  expect([namesOf(changed), changed.searchModes, changed.modelName]).toEqual([
    [BM25.name, 'trace', 'print_label'],
    ['bm25'],
    'claude-opus-5-5',
  ]);
  expect(changed.entries[2]).toBe(catalog.entries[1]);
  expect([namesOf(catalog), catalog.searchModes, catalog.modelName]).toEqual([
    ['track_parcel', 'print_label'],
    [],
    'claude-haiku-5-5',
  ]);
});

test('`with` refuses a change that would overwrite something', () => {
  const { catalog } = open([tool({ description: 7 })]);
  const changes = [{ op: 'extend', path: ['description'], parts: ['more'] }];
  expect(catalog.with([{ entry: catalog.entries[0], changes }]).refused).toMatch('is not a string');
});

test('`with` comes to the same tools as writing any fix into the text', async () => {
  const toolsOf = ({ entries }) => entries.map((entry) => entry.tool);
  const property = fc.property(catalogText, (text) => {
    const document = open(text);
    fc.pre(document.lists.length === 1);
    for (const finding of checkerFor(document)
      .findings()
      .filter(({ entry }) => entry)) {
      for (const fix of finding.fixes?.() ?? []) {
        const made = editFor(document, finding, fix);
        const after = made.refused ? undefined : open(afterEdits(document, made));
        const changed = document.catalog.with(toCatalogEdits(finding, fix));
        if (after?.role !== 'other')
          expect(changed.refused ?? toolsOf(changed), fix.title).toEqual(
            made.refused ? expect.any(String) : toolsOf(after.catalog),
          );
      }
    }
  });
  await fc.assert(property, runsTimes(1 / 2));
});

test('after any renames, each version of a catalog finds names as a fresh one does', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const lookUp = ({ indexByName }) => [names.map((name) => indexByName.get(name)), indexByName.repeats];
  const rename = fc.tuple(fc.nat(3), fc.constantFrom(...names, 7));
  await fc.assert(
    fc.property(fc.array(fc.array(rename, { maxLength: 3 })), (steps) => {
      const versions = [open(names.slice(0, 4).map((name) => tool({ name }))).catalog];
      for (const renames of steps) {
        const last = versions.at(-1);
        versions.push(
          last.with(
            renames.map(([index, value]) => ({
              entry: last.entries[index],
              changes: [{ op: 'set', path: ['name'], value }],
            })),
          ),
        );
      }
      for (const version of versions)
        expect(lookUp(version)).toEqual(lookUp(open(version.entries.map(({ written }) => written)).catalog));
    }),
  );
});
