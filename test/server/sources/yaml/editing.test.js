import * as fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { editFor } from '../../../../server/src/features/check/fixes.ts';
import { BM25, DEFERRED, otherTool, tool } from '../../../../server/src/rules/samples.ts';
import { catalogValue } from '../../../support/catalogs.js';
import { afterAction, afterEdits, edited, listed, open } from '../../../support/documents.js';
import { actionsIn, checkerFor, fixAll, importTools, setUpSearch } from '../../../support/features.js';
import { runsTimes } from '../../../support/runs.js';

const fileName = 'tools.yaml';
const openYaml = (text) => open(text, { fileName });
const fixedText = (text, grade) => fixAll(openYaml(text), grade).result.buffer.text;
const ABOUT = 'Track a parcel and tell when it will arrive.';

const commentsIn = (text) => (text.match(/# note \d+/g) ?? []).sort();

const asYaml = (values) =>
  fc
    .tuple(values, fc.constantFrom(-1, -1, 0, 3, 5), fc.boolean(), fc.constantFrom(2, 4), fc.constantFrom('\n', '\r\n'))
    .map(([value, flowLevel, seqNoIndent, indent, eol]) => {
      const lines = dump(value, { flowLevel, seqNoIndent, indent, lineWidth: -1 }).trimEnd().split('\n');
      const commented = lines.map(
        (line, index) => [`${line} # note ${index}`, line, `# note ${index}${eol}${line}`][index % 3],
      );
      return { value, text: commented.join(eol) + eol };
    });

const withoutFlags = (value) =>
  JSON.parse(JSON.stringify(value), (key, part) => (/^(defer_?loading|cache_control)$/i.test(key) ? undefined : part));

test.each([
  ['safe', withoutFlags],
  ['all', (value) => value],
])('%s fixes give the same tools as in JSON, and keep every comment and line end', async (grade, prepare) => {
  await fc.assert(
    fc.property(asYaml(catalogValue.map(prepare)), ({ value, text }) => {
      const after = fixedText(text, grade);
      expect(commentsIn(after)).toEqual(commentsIn(text));
      expect(text.includes('\r') ? /[^\r]\n/.test(after) : after.includes('\r')).toBe(false);

      // The order of the fixes depends on which edits touch. It decides between unsafe ones, and between those about flags.
      if (grade === 'safe') expect(load(after)).toEqual(JSON.parse(fixAll(open(value)).result.buffer.text));
      expect(listed(after, ['error'], { fileName }).filter((found) => found.startsWith('syntax'))).toEqual([]);
    }),
  );
});

test('each quick fix gives the same value as in JSON', async () => {
  const fixesIn = (document) =>
    checkerFor(document)
      .findings()
      .flatMap((finding) => (finding.fixes?.() ?? []).map((fix) => ({ finding, fix })));
  const outcomes = (document, parse) =>
    fixesIn(document).map(({ finding, fix }) => {
      const made = editFor(document, finding, fix);
      return [fix.title, made.refused ?? parse(afterEdits(document, made))];
    });
  await fc.assert(
    fc.property(asYaml(catalogValue), ({ value, text }) => {
      const expected = outcomes(open(value), JSON.parse);
      expect(outcomes(openYaml(text), load)).toEqual(expect.arrayContaining(expected));
    }),
    runsTimes(1 / 2),
  );
});

test.each([
  ['quotes stay', `type: 'dict'`, `type: 'object'`],
  ['a flow map stays one', `{ type: dict, required: [a, a] } # closed`, `{ type: object, required: [a] } # closed`],
  [
    'a removed key leaves its comment',
    'type: object\n    title: null # say what\n    required: []',
    'type: object\n    # say what\n    required: []',
  ],
  [
    'a number keeps its digits',
    'type: object\n    minimum: 9223372036854775807\n    exclusiveMinimum: true',
    'type: object\n    exclusiveMinimum: 9223372036854775807',
  ],
])('%s', (_case, before, after) => {
  const text = (schema) => `- name: a\n  description: ${ABOUT}\n  input_schema:\n    ${schema}\n`;
  expect(fixedText(text(before))).toBe(text(after));
});

test.each([
  ['plain', 'Tells where it is', '"Tells where it is Search-terms: weigh, box."'],
  ['quoted', `'It''s where it is.'`, `'It''s where it is. Search-terms: weigh, box.'`],
  ['block', '| # kept\n    Tells where\n    it is.', '| # kept\n    Tells where\n    it is. Search-terms: weigh, box.'],
])('words are added inside a %s string', (_style, before, after) => {
  const text = (description) => `- name: weigh_box\n  description: ${description}\n  inputSchema: {type: object}\n`;
  expect(fixedText(text(before), 'all')).toBe(text(after));
});

test('setting up tool search writes in the style of the file', () => {
  const document = openYaml(
    `tools:\n# The first\n- name: a # short\n  description: ${ABOUT}\n  input_schema: {type: object}\n  cache_control: {type: ephemeral}\n`,
  );
  expect(afterEdits(document, setUpSearch(document, {}).fileEdits)).toBe(
    `tools:\n- type: ${BM25.type}\n  name: ${BM25.name}\n  cache_control:\n    type: ephemeral\n# The first\n- name: a # short\n  description: ${ABOUT}\n  defer_loading: true\n  input_schema: {type: object}\n`,
  );
});

test.each([
  ['a new file', '', [tool(), otherTool({ description: 'Two\nlines: of # text.' })]],
  ['a list', dump([tool()]), [tool(), otherTool({ description: 'Two\nlines: of # text.' })]],
  [
    'an empty list',
    'tools: [] # none yet\n',
    { tools: [tool(), otherTool({ description: 'Two\nlines: of # text.' })] },
  ],
])('tools are imported from YAML into %s', (_target, text, expected) => {
  const document = openYaml(text);
  const source = { label: 'depot', path: 'depot.yml', text: dump([expected.tools ?? expected].flat()) };
  expect(load(edited(document, importTools(document, [source]).edits))).toEqual(expected);
});

describe('text that an alias shares', () => {
  const shared = (first, second) =>
    `- name: a\n  description: ${ABOUT}\n  input_schema: &s\n    ${first}\n- name: b\n  description: ${ABOUT}\n  input_schema: *s\n${second}`;

  test('is fixed once, at the anchor', () => {
    expect(fixedText(shared('type: dict', ''))).toBe(shared('type: object', ''));
  });

  test('gets no fix that only one of its tools wants', () => {
    const text = shared('type: object', '  strict: true\n');
    const start = text.indexOf('input_schema');
    const titles = actionsIn(openYaml(text), { start, end: start }).map(({ title }) => title);
    expect(fixedText(text)).toBe(text);
    expect(titles).toContain('Turn strict mode off');
    expect(titles).not.toContain('Close the object');
  });

  test('is not deferred along with the tool that it is merged from', async () => {
    const document = openYaml(`- &a\n  name: a\n  input_schema: {type: object}\n- <<: *a\n  name: b\n`);
    const defer = (name) => {
      const start = document.buffer.text.indexOf(`name: ${name}`);
      return afterAction(actionsIn(document, { start, end: start }).find(({ title }) => title === `Defer "${name}"`));
    };
    expect((await defer('a')).refused).toMatch('shares this with "b"');
    expect((await defer('b'))[fileName]).toBe(`${document.buffer.text}  defer_loading: true\n`);
  });

  test('keeps its anchor, even if that means no fix', () => {
    const text = `- name: a\n  description: ${ABOUT}\n  extra: &e 1\n  input_schema: {type: object}\n`;
    expect(fixedText(text, 'all')).toBe(text);
  });
});

test('a key goes after a description of any form, and leaves its text as it was', async () => {
  const piece = fc.constantFrom(
    '\n',
    '\n\n',
    ' ',
    '    ',
    '# not a comment',
    'a: b',
    '"',
    "'",
    '- ',
    'é',
    'many words '.repeat(9),
  );
  const description = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.property(description, fc.boolean(), (text, isLast) => {
      const { input_schema, ...rest } = tool({ description: text });
      const tools = [BM25, isLast ? { input_schema, ...rest } : { ...rest, input_schema }];
      const document = openYaml(dump(tools));
      expect(load(afterEdits(document, setUpSearch(document, {}).fileEdits))).toEqual([
        BM25,
        { ...tools[1], ...DEFERRED },
      ]);
    }),
  );
});

test('a tool is not added to tools that are separate documents', () => {
  const document = openYaml([tool(), otherTool()].map((each) => dump(each)).join('---\n'));
  expect(document.entries).toHaveLength(2);
  expect(setUpSearch(document, {}).refused).toMatch('separate documents');
});
