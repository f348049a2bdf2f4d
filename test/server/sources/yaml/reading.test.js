import * as fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { catalogValue, keystroke } from '../../../support/catalogs.js';
import { findings, open, replace } from '../../../support/documents.js';
import { planLiveSearch } from '../../../support/features.js';
import { project } from '../../../support/project.js';

const fileName = 'tools.yaml';
const openYaml = (text) => open(text, { fileName });
const grave = (text) =>
  findings(openYaml(text))
    .filter(({ severity }) => severity === 'error' || severity === 'warning')
    .map(({ rule, text: shown }) => `${rule} on ${shown}`);

const TOOLS = `tools:
  - name: a.b
    description: Track a parcel and tell when it will arrive.
    input_schema: {type: object}
  - name: middle
    description: >-
      Print a shipping label
      for an order that is packed.
    input_schema:
      type: object
      properties:
        to: {type: string, description: "Where to."}
  - name: c.d
    description: Weigh a box and tell how heavy it is.
    input_schema: {type: object}
`;

test('any catalog has the same findings as in JSON', async () => {
  const shown = (document) =>
    findings(document)
      .map(({ rule, severity, pointer, message }) => [pointer, rule, severity, message].join(' '))
      .sort();
  await fc.assert(
    fc.property(catalogValue, fc.constantFrom(-1, 0, 3), fc.boolean(), (value, flowLevel, seqNoIndent) => {
      expect(shown(openYaml(dump(value, { flowLevel, seqNoIndent })))).toEqual(shown(open(value)));
    }),
  );
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['comments', (text) => `# tools: [\n${text.replaceAll('object}', 'object} # a: "')}`],
  ['document markers', (text) => `%YAML 1.2\n---\n${text}...\n`],
  ['a second document', (text) => `kind: note\n---\n${text}`],
  ['no last line break', (text) => text.trimEnd()],
])('%s changes no finding', (_variant, save) => {
  expect(grave(save(TOOLS))).toEqual(['invalid-name on a.b', 'invalid-name on c.d']);
});

describe('a half-typed entry', () => {
  test.each([
    ['an open quote', 'name: middle', 'name: "middle'],
    ['an open bracket', '"Where to."}', '"Where to."'],
    ['a key without a colon', '    input_schema:\n', '    strict\n    input_schema:\n'],
    ['a colon in plain text', 'name: middle', 'name: middle: x'],
    ['a line that is indented wrongly', '      type: object', '     type: object'],
    ['a tab', '      type: object', '\ttype: object'],
  ])('with %s has one error, and the others keep theirs', (_fault, intact, broken) => {
    expect(
      grave(TOOLS.replace(intact, broken))
        .map((found) => found.replace(/^(syntax-error).*/s, '$1'))
        .sort(),
    ).toEqual(['invalid-name on a.b', 'invalid-name on c.d', 'syntax-error']);
  });

  test('never stops the reading, whatever is typed', async () => {
    await fc.assert(
      fc.property(fc.array(keystroke, { maxLength: 6 }), (steps) => {
        const document = openYaml(TOOLS);
        for (const { at, removed, text } of steps) {
          const start = at % (document.buffer.length + 1);
          replace(document, start, Math.min(document.buffer.length, start + removed), text);
          findings(document);
        }
        expect(findings(document)).toEqual(findings(openYaml(document.buffer.text)));
        expect(findings(document).filter(({ message }) => message.includes('fault in Toolwright'))).toEqual([]);
      }),
    );
  });
});

test('an edit keeps the entries that it leaves alone', () => {
  const document = openYaml(TOOLS);
  const { entries } = document;
  replace(document, TOOLS.indexOf('middle'), TOOLS.indexOf('middle'), 'the_');
  expect(document.entries.map((entry) => entries.includes(entry))).toEqual([true, false, true]);
});

describe('aliases', () => {
  const entry = (name, rest) =>
    `- name: ${name}\n  description: Track a parcel and tell when it will arrive.\n  ${rest}\n`;

  test('have a fault reported once, at the anchor', () => {
    const text =
      entry('a', 'input_schema: &s {type: dict}') +
      entry('b', 'input_schema: *s') +
      entry('c', 'input_schema: {<<: *s}');
    expect(findings(openYaml(text)).filter(({ severity }) => severity === 'error')).toMatchObject([
      { start: text.indexOf('dict') },
    ]);
  });

  test('merge in what a map lacks, the earlier one first', () => {
    const text = `a: &a {description: first, strict: true}\nb: &b {description: second, name: b}\ntools:\n- <<: [*a, *b]\n  strict: false\n  input_schema: {type: object}`;
    expect(openYaml(text).entries[0].tool).toEqual({
      name: 'b',
      description: 'first',
      strict: false,
      input_schema: { type: 'object' },
    });
  });

  test.each([
    ['nothing', 'input_schema: *gone'],
    ['what contains them', 'input_schema: &s {type: object, properties: {a: *s}}'],
  ])('that name %s are one error', (_target, schema) => {
    expect(grave(entry('a', schema) + entry('b', 'input_schema: {type: object}'))).toEqual(['syntax-error on *']);
  });

  test('that multiply are refused, with the limit named', async () => {
    const levels = Array.from({ length: 30 }, (_, level) => `l${level + 1}: &l${level + 1} [*l${level}, *l${level}]`);
    const text = `l0: &l0 []\n${levels.join('\n')}\ntools:\n${entry('a', 'input_schema: {type: object, default: *l30}')}`;
    expect(await project({ [fileName]: text }).run('check')).toMatchObject({
      code: 2,
      err: expect.stringContaining('10 million characters'),
    });
  });
});

test('nesting past the limit is refused', () => {
  expect(openYaml(`- input_schema: ${'['.repeat(100_000)}`).source.excess).toMatch('256 levels');
});

test("a tag of the author's own makes its value unknown, and gets no finding", () => {
  const text = `- name: a\n  description: !env DESCRIPTION\n  input_schema: !include a.yaml\n- !include b.yaml\n`;
  expect(openYaml(text).entries.map(({ unknown }) => unknown)).toEqual([[['description'], ['input_schema']], [[]]]);
  expect(grave(text)).toEqual([]);
  expect(planLiveSearch(openYaml(text), { mode: 'bm25', text: 'a' }).refused).toMatch('only part of "a"');
});

test('a repeated key is reported on its tool', () => {
  expect(findings(openYaml(TOOLS.replace('name: middle', 'name: x\n    name: middle')))).toContainEqual(
    expect.objectContaining({
      rule: 'duplicate-key',
      pointer: '/tools/1/name',
      message: expect.stringContaining('"middle" repeats'),
    }),
  );
});
