import { runInNewContext } from 'node:vm';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyChange } from '../../../../server/src/model/apply-change.ts';
import { afterChanges, openCode, toolsOf, unreadIn } from '../../../support/code.js';
import { runsTimes } from '../../../support/runs.js';

const MARKS = [
  'a',
  '7',
  'n',
  'é😀',
  '\n',
  '\r',
  '\0',
  '\u2028',
  '"""',
  "'''",
  '${',
  '\\N',
  ...' \'"`\\${}#/'.split(''),
];
const words = fc.array(fc.constantFrom(...MARKS), { minLength: 1, maxLength: 6 }).map((marks) => marks.join(''));

/** A script's value is the engine's own word, and that of Python the reader's. */
const LANGUAGES = {
  'agent.js': {
    send: (tool) => `client.messages.create({ tools: [${tool}] });\n`,
    comment: '//',
    literals: ["'A'", '"A\\\\"', '`A`', '`A${1}`', "'' + 'A\\''"],
    run: (text) => JSON.parse(runInNewContext(text, { client: { messages: { create: JSON.stringify } } })).tools[0],
  },
  'agent.py': {
    send: (tool) => `client.messages.create(tools=[${tool}])\n`,
    comment: '#',
    literals: ["'A'", '"A\\\\"', '"""A"""', "'''A\"'''", 'f"A{1}"', "F'''A'''", '"" \'A\'', 'r"A\\d"', "rf'''A'''"],
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (fileName, { send, comment, literals, run }) => {
  /** Gives the text after the changes, or the refusal. */
  async function expectIntendedValue(tool, changes) {
    const document = await openCode({ [fileName]: send(tool) });
    const intended = changes.reduce(applyChange, toolsOf(document).track.written);
    const text = afterChanges(document, ...changes);
    if (text.refused) return text;
    const reread = await openCode({ [fileName]: text });
    expect(unreadIn(reread), text).toEqual([]);
    expect(toolsOf(reread).track, text).toEqual({ written: intended, unknown: [] });
    if (run) expect(run(text), text).toEqual(intended);
    return text;
  }

  test('any words stay text in any literal', async () => {
    const property = fc.property(fc.constantFrom(...literals), words, async (literal, added) => {
      const { refused } = await expectIntendedValue(`{"name": "track", "description": ${literal}}`, [
        { op: 'extend', path: ['description'], parts: [added] },
        { op: 'set', path: ['input_schema', added], value: [added, null, true] },
      ]);
      if (refused) expect([literal[0], refused]).toEqual(['r', 'A raw string cannot hold this text.']);
    });
    await fc.assert(property, runsTimes(0.5));
  });

  test('members come and go in any layout, and no comment is lost', async () => {
    const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ` ${comment} note, }\n  `, `\n  ${comment} note\n  `);
    const member = fc.record({ gap, fate: fc.constantFrom('stays', 'goes', 'is followed', 'is renamed') });
    const layout = [fc.array(member, { minLength: 1, maxLength: 4 }), fc.constantFrom('', ','), gap];
    const property = fc.property(...layout, async (members, lastComma, lastGap) => {
      const written = members.map((each, index) => `${each.gap}"k${index}": ${index}`).join(',') + lastComma + lastGap;
      const changes = members.flatMap(({ fate }, index) => {
        const [key, path] = [`k${index}`, ['input_schema', `k${index}`]];
        if (fate === 'is followed') return { op: 'set', path: ['input_schema', `new${index}`], value: 'x', after: key };
        return fate === 'stays'
          ? []
          : fate === 'goes'
            ? { op: 'remove', path }
            : { op: 'rename', path, key: `${key}'` };
      });
      const text = await expectIntendedValue(`{"name": "track", "input_schema": {${written}}}`, changes);
      expect(text.refused).toBeUndefined();
      expect(text.split('note')).toHaveLength(written.split('note').length);
    });
    await fc.assert(property, runsTimes(0.5));
  });
});
