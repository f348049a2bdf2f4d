import * as fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { applyChange } from '../../../server/src/model/apply-change.ts';
import {
  afterQuestion,
  assistant,
  call,
  result,
  text,
  user,
} from '../../../server/src/rules/history/history-samples.ts';
import { afterCustomSearch, CACHED } from '../../../server/src/rules/samples.ts';
import { afterAction, edited, findings, open, toText } from '../../support/documents.js';
import { actionsIn, fixAll } from '../../support/features.js';
import { converse, toolSpec } from '../../support/rule-cases.js';
import { runsTimes } from '../../support/runs.js';

const INTERRUPTED = 'The call was interrupted.';
const failed = (id) => result(id, { is_error: true, content: INTERRUPTED });
const saying = (id, content) => result(id, { content });
const search = (id = 'srvtoolu_1') => ({
  type: 'server_tool_use',
  id,
  name: 'tool_search_tool_bm25',
  input: { query: 'parcel' },
});
const found = (id) => ({ type: 'tool_search_tool_result', tool_use_id: id, content: { tool_references: [] } });
const toolUse = (toolUseId) => ({ toolUse: { toolUseId, name: 'track_parcel', input: {} } });
const toolResult = (toolUseId, words) => ({ toolResult: { toolUseId, content: [{ text: words }] } });
const conversing = (...messages) =>
  converse([toolSpec()], undefined, { messages: [user([{ text: 'Hi' }]), ...messages] });
const one = assistant([call('a')]);
const two = assistant([call('a'), call('b')]);
const YAML = { fileName: 'request.yaml' };

const plain = (content) => JSON.parse(toText(content));
const fixedText = (content, options) => fixAll(open(content, options), 'all').result.buffer.text;
const errorsIn = (document) => findings(document).filter(({ severity }) => severity === 'error');
const fixesIn = (document) =>
  errorsIn(document).flatMap(({ start, rule }) =>
    actionsIn(document, { start, end: start }).filter(
      ({ finding, title }) => finding?.rule.id === rule && finding.fixes?.().some((fix) => fix.title === title),
    ),
  );

describe('fixes in bulk', () => {
  const coded = (id) => [
    assistant([search(id), call('a', { caller: { tool_id: id } })]),
    user([result('a')]),
    assistant([found(id)]),
  ];
  const paired = (...ids) => [
    assistant(ids.map((id) => call(id))),
    user(ids.map((id, index) => saying(id, `${index}`))),
  ];
  const many = Array.from({ length: 50 }, (_, index) => `t${index}`);
  const fifty = assistant(many.map((id) => call(id)));
  const point = { cachePoint: { type: 'default' } };
  const uses = assistant([toolUse('a')]);
  test.each([
    ['answer a call before the text', [one, user('Well?')], [one, user([failed('a'), text('Well?')])]],
    ['answer a call in an empty message', [one, user('')], [one, user([failed('a')])]],
    [
      'answer a call after the other results',
      [two, user([result('a'), text('1')])],
      [two, user([result('a'), failed('b'), text('1')])],
    ],
    ['answer fifty calls', [fifty, user([text('1')])], [fifty, user([...many.map(failed), text('1')])]],
    [
      'answer a call by its new id',
      [assistant([call('a.1')]), user([])],
      [assistant([call('a_1')]), user([failed('a_1')])],
    ],
    [
      'answer a call in Converse',
      [uses, user([{ text: '1' }])],
      [uses, user([toolResult('a', INTERRUPTED), { text: '1' }])],
      conversing,
    ],
    [
      'put results first',
      [two, user([text('1'), result('a'), text('2'), result('b'), text('3')])],
      [two, user([result('a'), result('b'), text('1'), text('2'), text('3')])],
    ],
    [
      'keep a cache point behind its block',
      [uses, user([{ text: '1' }, toolResult('a', '2'), point])],
      [uses, user([toolResult('a', '2'), point, { text: '1' }])],
      conversing,
    ],
    ['change an id everywhere', coded('call-1'), coded('srvtoolu_call_1')],
    ['keep two mended ids apart', paired('a.b', 'a:b'), paired('a_b', 'a_b_2')],
    ['keep a mended id from one that is taken', paired('a.b', 'a_b'), paired('a_b_2', 'a_b')],
    [
      'remove fifty breakpoints that another rule would too',
      [assistant(many.map(() => ({ ...text(''), ...CACHED }))), user('1')],
      [assistant(many.map(() => text(''))), user('1')],
    ],
    ['remove exact repeats', [one, user(many.map(() => result('a')))], [one, user([result('a')])]],
    [
      'remove messages that only repeat',
      [one, user([result('a')]), user([result('a'), result('a')]), user([result('a')])],
      [one, user([result('a')])],
    ],
  ])('%s', (_case, before, after, toRequest = afterQuestion) => {
    const [content, expected] = [plain(toRequest(...before)), plain(toRequest(...after))];
    expect(JSON.parse(fixedText(content))).toEqual(expected);
    expect(load(fixedText(dump(content), YAML))).toEqual(expected);
  });

  test('add no result to a message that an alias repeats', () => {
    const again = user([text('Go on.')]);
    const yaml = dump({ ...plain(afterQuestion()), messages: [user('Hi'), one, again, assistant([call('b')]), again] });
    expect(fixedText(yaml, YAML)).toBe(yaml);
  });

  test('mend the other messages where one cannot be written', () => {
    const turn = (id) => [assistant([call(id)]), user([text(id), result(id)])];
    const yaml = dump(plain(afterQuestion(...turn('a'), ...turn('b'))))
      .replace('text: a', 'text: &id a')
      .replace('content: It arrives on Friday.', 'content: *id');
    const { messages } = load(fixedText(yaml, YAML));
    expect([messages[2].content[0].type, messages[4].content[0].type]).toEqual(['text', 'tool_result']);
  });
});

test.each([
  [
    'pair the only call and result that are left',
    [two, user([result('a'), result('c')])],
    [two, user([result('a'), result('b')])],
  ],
  ['remove a result and its message', [user([result()])], []],
  ['remove a second result that differs', [one, user([result('a'), saying('a', '2')])], [one, user([result('a')])]],
  [
    'remove an unfinished search',
    [assistant([search(), text('Which?')]), user('This.')],
    [assistant([text('Which?')]), user('This.')],
  ],
])('only the author may %s', async (_case, before, after) => {
  const content = toText(afterQuestion(...before));
  expect(fixedText(content)).toBe(content);
  const [fix] = fixesIn(open(content));
  expect(fix.preferred).toBe(false);
  expect(JSON.parse((await afterAction(fix))['tools.json'])).toEqual(plain(afterQuestion(...after)));
});

test('results that differ only beyond the precision of a number are no repeats', () => {
  const content = toText(afterQuestion(one, user([result('a', { n: 'N1' }), result('a', { n: 'N2' })])));
  const written = content.replace(/"N(\d)"/g, '1234567890123456789$1');
  expect(fixedText(written)).toBe(written);
});

test.each([
  ['two results with wrong ids', [two, user([saying('y', '2'), saying('x', '1')])]],
  ['two calls with one id', [assistant([call('a'), call('a')]), user([saying('a', '1'), saying('a', '2')])]],
  ['one id in two messages of a turn', [one, one, user([result('a'), result('a')])]],
  ['a repeat beside a call without a result', [two, user([result('a'), result('a')])]],
  ['a result that comes late', [one, user('Wait.'), assistant('Yes.'), user([result('a'), text('1')])]],
  ['a result that comes early', [user([result('a')]), one, user('Well?')]],
  ["an earlier call's result", [one, user([result('a')]), assistant([call('b')]), user([result('a')])]],
  ['a wrong id behind words', [one, user([text('1'), result('x')])]],
  ['a wrong id after a slot', ['{{history}}', one, user([result('x')])]],
  ['an id that only a result has', [assistant([call('a.1'), call('b')]), user([result('a_1')])]],
  ['a result that is all of the last turn', [assistant('Yes.'), user([result()])]],
  ['a slot among the blocks', [one, user([text('1'), '{{results}}', result('a')])]],
])('no fix is offered for %s', (_case, messages) => {
  const document = open(afterQuestion(...messages));
  expect(errorsIn(document)).not.toEqual([]);
  expect(fixesIn(document).map(({ title }) => title)).toEqual([]);
});

describe('the items of a list', () => {
  const reorder = { op: 'reorder', path: ['list'], order: [2, 0, 1] };
  const insert = { op: 'insert', path: ['list'], at: 1, values: [7, 8] };
  const prune = { op: 'prune', path: ['list'], keys: [0, 2] };
  test.each([
    [
      'a.jsonc',
      reorder,
      '{"list": [\n  // a\n  1.10, // b\n  2,\n  /* c */ 3 // d\n]}',
      '{"list": [\n  /* c */ 3, // d\n  // a\n  1.10, // b\n  2\n]}',
    ],
    ['a.jsonc', reorder, '{"list": [1, 2, // b\n3]}', '{"list": [3, 1,\n2 // b\n]}'],
    ['a.jsonc', insert, '{"list": [1.10, 2]}', '{"list": [1.10, 7, 8, 2]}'],
    ['a.jsonc', prune, '{"list": [1, 2.0, 3]}', '{"list": [2.0]}'],
    [
      'a.yaml',
      reorder,
      'list:\n  # a\n  - 1.10 # b\n    # c\n  - 2\n  - 3\n',
      'list:\n  - 3\n  # a\n  - 1.10 # b\n    # c\n  - 2\n',
    ],
    ['a.yaml', reorder, 'list: [1.10, 2, 3]\n', 'list: [3, 1.10, 2]\n'],
    ['a.yaml', insert, 'list:\n  - 1.10 # a\n  - 2\n', 'list:\n  - 1.10 # a\n  - 7\n  - 8\n  - 2\n'],
    ['a.yaml', prune, 'list:\n  - 1\n  - 2.0\n  - 3\n', 'list:\n  - 2.0\n'],
  ])('stay as they are written in %s, case %#', (fileName, change, before, after) => {
    const document = open(before, { fileName });
    const read = fileName === 'a.yaml' ? load : parse;
    expect(edited(document, document.source.edit([{ file: [change] }]))).toBe(after);
    expect(applyChange(read(before), change)).toEqual(read(after));
  });

  test("are not parted from their comments between YAML's brackets", () => {
    const { source } = open('list: [1, # a\n  2, 3]\n', YAML);
    expect(source.edit([{ file: [reorder] }])).toHaveProperty('refused');
  });
});

describe('in generated histories, fixes keep results, digits and comments, and add no error', () => {
  const id = fc.constantFrom('a', 'b', 'c', 'a.b', 'a:b', 'a_b');
  const words = fc.constantFrom(text('WORDS'), { ...text(''), ...CACHED }, text('Cut \uD83D here'));
  const answer = (to) => saying(to, 'RESULT');
  const exchange = fc.array(id, { maxLength: 3 }).chain((ids) =>
    fc.tuple(
      fc
        .constantFrom([], [], [], [search()])
        .map((more) => assistant([text('WORDS'), ...ids.map((each) => call(each)), ...more])),
      fc
        .oneof(
          { weight: 1, arbitrary: fc.constant('WORDS') },
          {
            weight: 5,
            arbitrary: fc
              .tuple(
                fc.subarray(ids),
                fc.oneof(fc.constant([]), fc.array(id, { maxLength: 2 })),
                fc.array(words, { maxLength: 2 }),
              )
              .map(([answered, strays, others]) => [...answered.map(answer), ...strays.map(answer), ...others])
              .chain((blocks) => fc.shuffledSubarray(blocks, { minLength: blocks.length })),
          },
        )
        .map(user),
    ),
  );
  /** Each result and text gets words and digits of its own. */
  const histories = fc.array(exchange, { minLength: 1, maxLength: 3 }).map((exchanges) => {
    let count = 10;
    const written = JSON.stringify(afterQuestion(...exchanges.flat()));
    return JSON.parse(
      written.replace(
        /"(RESULT|WORDS)"(\}(?=,\{"role"|\]\}$))?/g,
        (_all, kind, end) => `"${kind}${count++}"${end ?? `,"n":"N${count}"`}`,
      ),
    );
  });
  const withDigits = (written) => written.replace(/"?\bN(\d+)"?/g, '12345678901234567$1.10');
  const withComments = (written, mark) => written.replace(/^.*(?:RESULT|WORDS)(\d+).*$/gm, `$& ${mark} note$1`);
  const marksIn = (written) => written.match(/RESULT\d+|WORDS\d+|note\d+|\d{17,}\.10/g).toSorted();
  /** The place of the call that each result answers, whatever its id. */
  const pairsIn = ({ messages }) =>
    messages.flatMap(({ content }, index) =>
      [content]
        .flat()
        .filter((block) => block.content?.startsWith('RESULT'))
        .map(
          (block) =>
            `${block.content} ${index} ${messages[index - 1].content.findIndex((other) => other.id === block.tool_use_id)}`,
        ),
    );
  const countsIn = (document) => Map.groupBy(errorsIn(document), ({ rule }) => rule);

  test.each([
    ['request.jsonc', (value) => withComments(toText(value), '//'), parse],
    ['request.json', JSON.stringify, parse],
    ['request.yaml', (value) => withComments(dump(value), '#'), load],
    ['flow.yaml', (value) => dump(value, { flowLevel: 3 }), load],
  ])('in %s', (fileName, write, read) =>
    fc.assert(
      fc.asyncProperty(histories, async (history) => {
        const before = withDigits(write(history));
        const document = open(before, { fileName });
        const known = countsIn(document);
        const expectNoNewError = (after) => {
          for (const [rule, errors] of countsIn(open(after, { fileName })))
            expect(errors.length, `${rule} in ${after}`).toBeLessThanOrEqual(known.get(rule)?.length ?? 0);
        };
        const expectNoLoss = (after) => {
          expect(marksIn(after)).toEqual(marksIn(before));
          expect(pairsIn(read(after))).toEqual(pairsIn(history));
          for (const [line, number] of after.matchAll(/^.*note(\d+)/gm))
            expect(line).toMatch(new RegExp(`[TS]${number}`));
        };

        const inBulk = fixedText(before, { fileName });
        expectNoNewError(inBulk);
        expectNoLoss(inBulk);
        for (const fix of fixesIn(document)) {
          const after = (await afterAction(fix))[fileName];
          expectNoNewError(after);
          if (fix.preferred) expectNoLoss(after);
        }
      }),
      runsTimes(1 / 4),
    ),
  );
});

test('text beside tool references is kept, in its order, after the result', () => {
  const [one, two] = ['Found one.', 'Try it.'].map((text) => ({ type: 'text', text }));
  const reference = { type: 'tool_reference', tool_name: 'track_parcel' };
  const { result: fixed } = fixAll(open(afterCustomSearch([one, reference, two])), 'all');
  expect(JSON.parse(fixed.buffer.text).messages.at(-1).content).toMatchObject([{ content: [reference] }, one, two]);
});
