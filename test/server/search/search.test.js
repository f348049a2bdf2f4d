import { describe, expect, test } from 'vitest';
import { BM25, DEFERRED, tool } from '../../../server/src/rules/samples.ts';
import { afterEdits, findings, open } from '../../support/documents.js';
import { actionsIn, explainTool, previewSearch } from '../../support/features.js';

const named = (name, description, properties) =>
  tool({ name, description, input_schema: { type: 'object', properties }, ...DEFERRED });
const query = (text, limit) => ({ mode: 'bm25', text, limit });
const pattern = (text, limit) => ({ mode: 'regex', text, limit });
const names = (tools, search) => previewSearch(open(tools), search).tools.map(({ name }) => name);

describe('BM25', () => {
  const tools = [
    named('list_issues', 'Shows the e-mail backlog.'),
    named('other', 'Weighs boxes.', { unit: { enum: ['stone'], title: 'Heft' } }),
  ];

  test.each([
    ['list_issues', ['list_issues']],
    ['issues', []],
    ['mail', []],
    ['E-MAIL!', ['list_issues']],
    ['weighing a box', ['other']],
    ['the', []],
    ['unit stone heft', ['other']],
  ])('"%s" returns %j', (text, expected) => {
    expect(names(tools, query(text))).toEqual(expected);
  });

  test('scores by the published formula', () => {
    // Each tool has five words of keys and types, and its name: 8 and 7 words in all.
    const [{ score }] = previewSearch(open([named('x', 'box box'), named('z', 'van')]), query('box')).tools;
    expect(score).toBeCloseTo((Math.log(1 + 1.5 / 1.5) * 2 * 2.5) / (2 + 1.5 * (0.25 + (0.75 * 8) / 7.5)), 10);
  });

  test('breaks ties by list order, and says how many lost that way', () => {
    const ranking = previewSearch(
      open(['z', 'x', 'w', 'v'].map((name) => named(name, 'Weigh a box.'))),
      query('box', 2),
    );
    expect(ranking).toMatchObject({
      tools: [{ name: 'z' }, { name: 'x' }],
      below: [{ name: 'w', rank: 3 }, { name: 'v' }],
      total: 4,
      tiedOut: 2,
    });
  });

  test("explains each word's share and place, and what was dropped", () => {
    const {
      tools: [hit],
      words,
    } = previewSearch(open(tools), query('the boxes boxes stone zebra'));
    expect(hit.matches).toMatchObject([
      { word: 'boxes', field: 'description', share: expect.closeTo(2 / 3) },
      { word: 'stone', field: 'schema of unit', share: expect.closeTo(1 / 3) },
    ]);
    expect(hit.description).toEqual({ text: 'Weighs boxes.', marks: [{ start: 7, end: 12 }] });
    expect(words.map(({ word, stem, tools: count }) => [word, stem, count])).toEqual([
      ['the', undefined, 0],
      ['boxes', 'box', 1],
      ['stone', 'stone', 1],
      ['zebra', 'zebra', 0],
    ]);
  });
});

describe('a pattern', () => {
  const tools = [
    BM25,
    named('a', 'First line.', { to: { properties: { zip: { description: 'Postal code' } } } }),
    named('b', 'Second.', { kind: { enum: ['postal'] } }),
  ];

  test('matches field by field, at any depth, in list order, the search tool included', () => {
    expect([names(tools, pattern('^zip$')), names(tools, pattern('line.*zip')), names(tools, pattern('.'))]).toEqual([
      ['a'],
      [],
      [BM25.name, 'a', 'b'],
    ]);
  });

  test('names the matching field, and lists matches elsewhere in the schema apart', () => {
    expect(previewSearch(open(tools), pattern('POSTAL'))).toMatchObject({
      tools: [{ name: 'a', matches: [{ field: 'description of zip' }] }],
      mightMatch: [{ name: 'b' }],
    });
  });

  test.each([
    ['(?<verb>get)', '(?P<name>'],
    ['\\p{L}+', '\\w'],
    ['/first/i', 'slashes'],
    ['send a message', 'send|a|message'],
  ])('%s gets a pointer', (text, advice) => {
    const result = previewSearch(open(tools), pattern(text));
    expect(result.advice ?? result.notes.join()).toContain(advice);
  });

  test('is stopped when it runs away', () => {
    expect(previewSearch(open([named('a', `${'a'.repeat(60)}!`)]), pattern('^(a+)+$'))).toMatchObject({
      status: 'declined',
      message: expect.stringContaining('1 s'),
    });
  });
});

describe('why not this tool', () => {
  const filler = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`p${index}`, { type: 'string' }]));
  const tools = [
    named('first', 'Weigh a box.'),
    named('twin', 'Weigh a box.'),
    named('long', 'Weigh a box.', filler),
    named('scan_label', 'Reads a bar-code.'),
    named('jp', '荷物を追跡します'),
  ];

  test.each([
    ['scan_label', query('scan labels'), '"scan" and "labels" stand only inside its name'],
    ['scan_label', query('code'), 'only inside "bar-code"'],
    ['scan_label', query('box'), 'no word in common'],
    ['jp', query('追跡'), 'only inside "荷物を追跡します"'],
    ['long', query('box', 1), 'long schema dilutes'],
    ['long', query('box', 1), 'outranked by "first" and "twin"'],
    ['twin', query('box', 1), 'ties go by list order'],
    ['twin', pattern('box', 1), 'stands behind "first"'],
    ['twin', pattern('van'), 'matches none'],
  ])('%s for %j', (name, search, cause) => {
    expect(explainTool(open(tools), search, name)).toMatchObject({
      returned: false,
      causes: expect.arrayContaining([expect.stringContaining(cause)]),
    });
  });
});

describe('unfindable-tool', () => {
  test('judges a file in another dialect as if it were deferred', () => {
    expect(
      findings(
        open([
          {
            name: 'scan_label',
            description: 'Reads what is printed on the outside of a box.',
            inputSchema: { type: 'object' },
          },
        ]),
      ),
    ).toMatchObject([{ rule: 'unfindable-tool' }]);
  });

  test('offers words only where they get the tool found', () => {
    const rivals = Array.from({ length: 6 }, (_, index) => named(`rival${index}`, 'scan label '.repeat(6)));
    const offer = (tools) => {
      const document = open([BM25, named('scan_label', 'Reads what is printed on the outside of a box.'), ...tools]);
      const [{ start }] = findings(document);
      const fix = actionsIn(document, { start, end: start }).find(({ title }) => title.startsWith('Add'));
      return fix && JSON.parse(afterEdits(document, fix.edit()))[1].description;
    };
    expect([offer([]), offer(rivals)]).toEqual([
      'Reads what is printed on the outside of a box. Search-terms: scan, label.',
      undefined,
    ]);
  });
});
