import * as fc from 'fast-check';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, manyTools, request, tool } from '../../../../server/src/rules/samples.ts';
import { TextBuffer } from '../../../../server/src/text/buffer.ts';
import { catalogText, keystroke } from '../../../support/catalogs.js';
import { findings, open, replace, toText } from '../../../support/documents.js';
import { runsTimes } from '../../../support/runs.js';

function type(document, { at, removed, text }) {
  const { buffer } = document;
  const start = at % (buffer.length + 1);
  replace(document, start, Math.min(buffer.length, start + removed), text);
}

function reopened(document) {
  const fresh = open(document.buffer.text);
  // An open document stays ours when its last sign of a tool is mistyped.
  fc.pre(fresh.isWorthReading);
  return findings(fresh);
}

const slots = ({ source, lists, entries }) => ({
  places: lists.map(({ path, layout }) => ({ path, layout })),
  entries: entries.map((entry) => [entry.written, source.extentOf(entry)]),
  outer: source.outer.draft,
  faults: source.problems.syntaxErrors(),
});

describe('editing gives the same findings as opening the final text', () => {
  test('after every keystroke, through broken JSON and back', async () => {
    await fc.assert(
      fc.property(catalogText, fc.array(fc.tuple(keystroke, fc.boolean()), { maxLength: 8 }), (text, steps) => {
        const document = open(text);
        for (const [step, undone] of steps) {
          const before = document.buffer.text;
          type(document, step);
          expect(findings(document)).toEqual(reopened(document));
          if (!undone) continue;
          const after = document.buffer.text;
          const start = Math.max(0, (step.at % (before.length + 1)) - 2);
          const tail = Math.max(0, before.length - start - step.removed - 4);
          replace(document, start, after.length - tail, before.slice(start, before.length - tail));
          expect(findings(document)).toEqual(reopened(document));
        }
      }),
    );
  });

  test.each([2, 0])('in a catalog larger than the reading window, indented by %i', async (indent) => {
    const text = JSON.stringify(request(manyTools(300, DEFERRED)), undefined, indent);
    const property = fc.property(fc.array(keystroke, { maxLength: 6 }), (steps) => {
      const document = open(text);
      for (const step of steps) type(document, step);
      expect(slots(document)).toEqual(slots(open(document.buffer.text)));
    });
    await fc.assert(property, runsTimes(1 / 4));
  });

  test('when many changes come at once, last first as from a formatter, or in any order', async () => {
    await fc.assert(
      fc.property(
        catalogText,
        fc.array(keystroke, { minLength: 33, maxLength: 40 }),
        fc.boolean(),
        (text, steps, lastFirst) => {
          const document = open(text);
          const scratch = new TextBuffer(text);
          const offsets = steps.map(({ at }) => at % text.length);
          const changes = (lastFirst ? offsets.sort((a, b) => b - a) : offsets).map((start, index) => {
            // There and back again, since no position lies between a CR and its LF.
            const span = scratch.spanOf(scratch.rangeOf({ start, end: start + (index % 2) }));
            const change = { range: scratch.rangeOf(span), text: ' ' };
            scratch.replace(scratch.spanOf(change.range), change.text);
            return change;
          });
          findings(document);
          document.edit(changes);
          expect(document.buffer.text).toBe(scratch.text);
          expect(findings(document)).toEqual(reopened(document));
        },
      ),
    );
  });
});

describe('a half-typed entry', () => {
  const tools = [
    BM25,
    tool({ name: 'a.b' }),
    tool({ name: 'middle', input_schema: { type: 'object', properties: { to: { anyOf: [{ type: 'string' }] } } } }),
    tool({ name: 'c.d' }),
  ];

  test.each([2, 0])('hides no finding of the others and causes none, at any offset, indented by %i', (indent) => {
    const text = JSON.stringify({ tools }, undefined, indent);
    const { source, entries } = open(text);
    const { start, end } = source.extentOf(entries[2]);
    for (let at = start + 1; at < end - 1; at++) {
      for (const [removed, typed] of [
        [0, '"'],
        [0, '{'],
        [0, '}'],
        [0, '['],
        [0, ']'],
        [1, ''],
      ]) {
        const document = open(text);
        replace(document, at, at + removed, typed);
        if (document.entries[2].kind !== 'broken' && document.entries.length === 4) continue;
        const errors = findings(document).filter(
          ({ severity, rule }) => severity === 'error' && rule !== 'syntax-error',
        );
        expect(
          errors.map((error) => error.text),
          document.buffer.text,
        ).toEqual(['"a.b"', '"c.d"']);
      }
    }
  });

  test('does not make the rest look all deferred', () => {
    const text = toText([BM25, tool(DEFERRED)]).replace('"type"', '"type');
    expect(findings(open(text)).map(({ rule }) => rule)).toEqual(['syntax-error']);
  });
});

test('an edit reads one entry again, and keeps the others and the frame', () => {
  const document = open(request(manyTools(50)));
  const { entries, source } = document;
  const { outer } = source;
  const { end } = source.extentOf(entries[30]);
  replace(document, end - 1, end - 1, ' ');
  expect(document.entries.filter((entry) => !entries.includes(entry))).toHaveLength(1);
  expect(source.outer).toBe(outer);
});

test('the text buffer agrees with TextDocument across chunks and line ends', async () => {
  const piece = fc.constantFrom('\n', '\r\n', '\r', 'é🚀', 'x'.repeat(8191), 'line\r\n'.repeat(3000), '');
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  const offset = fc.oneof(fc.nat(), fc.integer({ min: 8189, max: 8195 }));
  await fc.assert(
    fc.property(
      text,
      fc.array(fc.tuple(offset, fc.constantFrom(0, 1, 9000), text, fc.nat()), { maxLength: 5 }),
      (initial, edits) => {
        const buffer = new TextBuffer(initial);
        let plain = initial;
        for (const [at, removed, inserted, probe] of edits) {
          const start = at % (plain.length + 1);
          const end = Math.min(plain.length, start + removed);
          buffer.replace({ start, end }, inserted);
          plain = plain.slice(0, start) + inserted + plain.slice(end);
          const reference = TextDocument.create('', '', 0, plain);
          const position = { line: probe % (reference.lineCount + 1), character: probe % 9 };
          expect(buffer.offsetAt(position)).toBe(reference.offsetAt(position));
          const inside = reference.offsetAt(reference.positionAt(probe % (plain.length + 1)));
          expect(buffer.positionAt(inside)).toEqual(reference.positionAt(inside));
          expect(buffer.text === plain).toBe(true);
        }
      },
    ),
  );
});
