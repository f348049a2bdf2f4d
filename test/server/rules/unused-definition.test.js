import * as fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { tool, toolWith } from '../../../server/src/rules/samples.ts';
import { findings, open, prepared } from '../../support/documents.js';
import { fixAll } from '../../support/features.js';
import { testMessages, testSilent, testWarnings } from '../../support/rule-cases.js';

const RULE = 'unused-definition';
const TEXT = { type: 'string' };
const to = (name) => ({ $ref: `#/$defs/${name}` });
const using = (argument, $defs, rest) => [toolWith({ x: argument }, { $defs, ...rest })];
const fixed = (content, options) => fixAll(open(content, options), 'all').result.buffer.text;

testWarnings([
  ['one unused definition', using(to('a'), { a: TEXT, b: TEXT }), `${RULE} at /0/input_schema/$defs/b`],
  ['the older keyword', [toolWith({}, { definitions: { a: TEXT } })], `${RULE} at /0/input_schema/definitions/a`],
  [
    'one inside a used one',
    using(to('a'), { a: { $defs: { b: TEXT } } }),
    `${RULE} at /0/input_schema/$defs/a/$defs/b`,
  ],
  ['only the outer of two', using(TEXT, { a: { $defs: { b: TEXT } } }), `${RULE} at /0/input_schema/$defs/a`],
  [
    'one that is named like a property on the way of a pointer',
    using(to('a/properties/b'), { a: { properties: { b: TEXT } }, b: TEXT }),
    `${RULE} at /0/input_schema/$defs/b`,
  ],
]);

testMessages(RULE, [
  ['its tokens: "a" and "b".', using(TEXT, { a: to('b'), b: to('a') })],
  [
    '5 unused definitions, which take 42% of its tokens: "a", "b", "c" and 2 more.',
    using(TEXT, { a: TEXT, b: TEXT, c: TEXT, d: TEXT, e: TEXT }),
  ],
]);

testSilent(RULE, [
  ['a chain that ends in a cycle', using(to('a'), { c: to('b'), b: { items: to('c') }, a: to('b') })],
  ['an anchor inside a definition', using({ $ref: '#here' }, { a: { items: { $anchor: 'here' } } })],
  ['a dynamic anchor', using({ $dynamicRef: '#here' }, { a: { $dynamicAnchor: 'here' } })],
  ['an anchor of draft 7', using({ $ref: '#here' }, { a: { $id: '#here' } })],
  ['an id', using({ $ref: 'box.json' }, { a: { $id: 'https://depot.example/box.json' } })],
  ['escapes', using({ anyOf: [to('a~1b'), to('c%20d'), to('e%20f')] }, { 'a/b': TEXT, 'c d': TEXT, 'e%20f': TEXT })],
  ['the holder of one that is used', using(to('b'), { a: { $defs: { b: TEXT } } })],
  ['a reference that has the wrong keyword', using({ $ref: '#/components/schemas/a' }, { a: TEXT })],
  ['a bare name in a discriminator', using({ discriminator: { mapping: { box: 'a' } } }, { a: TEXT })],
  ['a reference that lacks its first slash', using({ $ref: '#$defs/a' }, { a: TEXT })],
  ['a discriminator', using({ discriminator: { mapping: { box: '#/$defs/a' } } }, { a: TEXT })],
  ['a reference in an argument named "definitions"', [toolWith({ definitions: to('a') }, { $defs: { a: TEXT } })]],
  ['bare arguments', [tool({ input_schema: { definitions: { items: TEXT } } })]],
]);

describe('the fix', () => {
  test.each([
    ['tools.json', (value) => JSON.stringify(value, undefined, 2)],
    ['tools.json', JSON.stringify],
    ['tools.yaml', (value) => dump(value, { noRefs: true })],
    ['tools.yaml', (value) => dump(value, { noRefs: true, flowLevel: 3 })],
  ])('leaves %s as if only the used ones had been written', async (fileName, write) => {
    const catalog = (names, used) =>
      using(
        { anyOf: [TEXT, ...used.map(to)] },
        names.length > 0 ? Object.fromEntries(names.map((name) => [name, TEXT])) : undefined,
      );
    const clean = (value) => JSON.parse(JSON.stringify(value));
    const names = ['a', 'b', 'c', 'd', 'e'];
    await fc.assert(
      fc.property(fc.subarray(names), (used) => {
        expect(fixed(write(catalog(names, used)), { fileName })).toBe(write(clean(catalog(used, used))));
      }),
      { numRuns: 30 },
    );
  });

  test('keeps the comments of JSON', () => {
    const text = JSON.stringify(using(to('b'), { a: 0, b: TEXT, c: 0 }))
      .replace('"a":0', '"a":{/*1*/}/*2*/')
      .replace('"c":0', '"c":{/*3*/}');
    const after = fixed(text, { fileName: 'tools.jsonc' });
    expect(after.match(/\/\*\d\*\//g)).toEqual(['/*1*/', '/*2*/', '/*3*/']);
    expect(JSON.parse(after.replace(/\/\*\d\*\//g, ''))).toEqual(using(to('b'), { b: TEXT }));
  });

  test('keeps the comments of YAML', () => {
    const text = dump(using(to('b'), { a: { title: 'A' }, b: TEXT }), { noRefs: true })
      .replace('a:\n        title', 'a: # one\n        title')
      .replace('      b:', '      # two\n      b:');
    const after = fixed(text, { fileName: 'tools.yaml' });
    expect(after).toMatch(/# one[^]*# two\n {6}b:/);
    expect(load(after)).toEqual(using(to('b'), { b: TEXT }));
  });
});

describe('in code', () => {
  const literal = (name, argument, defs) =>
    `{ name: '${name}', description: 'Track a parcel and tell when it will arrive.', input_schema: { type: 'object', properties: { x: ${argument} }, $defs: ${defs} } }`;
  const opened = (...tools) =>
    prepared(
      open(
        `import { other } from 'other';\nconst DEFS = { a: {}, b: {}, c: {} };\nexport const tools = [${tools.join(', ')}];\n`,
        { fileName: 'tools.ts' },
      ),
    );
  const REF = (name) => `{ $ref: '#/$defs/${name}' }`;

  test('removes them where they are written', async () => {
    const document = await opened(literal('one', REF('b'), '{ a: {}, b: {}, c: {} }'));
    expect(fixAll(document, 'all').result.buffer.text).toContain('$defs: { b: {} }');
  });

  test.each(['other()', '{ ...other }', '{ $ref: other }'])(
    'says nothing where %s may hold a reference',
    async (argument) => {
      const document = await opened(literal('one', argument, '{ a: {} }'));
      expect(findings(document).map(({ rule }) => rule)).not.toContain(RULE);
    },
  );

  test('takes none from a constant that another tool needs it in', async () => {
    const document = await opened(literal('one', REF('a'), 'DEFS'), literal('two', REF('b'), 'DEFS'));
    expect(findings(document).map(({ rule }) => rule)).toContain(RULE);
    expect(fixAll(document, 'all').result.buffer.text).toContain('DEFS = { a: {}, b: {}');
  });
});
