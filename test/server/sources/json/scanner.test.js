import * as fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { Frame } from '../../../../server/src/sources/json/frame.ts';
import { Tree } from '../../../../server/src/sources/json/tree.ts';
import { catalogText, keystroke } from '../../../support/catalogs.js';
import { runsTimes } from '../../../support/runs.js';

const damaged = fc
  .tuple(fc.oneof(catalogText, fc.json()), fc.array(keystroke, { maxLength: 2 }))
  .map(([text, steps]) =>
    steps.reduce(
      (current, { at, removed, text: typed }) =>
        current.slice(0, at % (current.length + 1)) + typed + current.slice((at % (current.length + 1)) + removed),
      text,
    ),
  );

test('accepts what jsonc-parser accepts, and finds every value where it does', async () => {
  await fc.assert(
    fc.property(damaged, (text) => {
      const errors = [];
      const root = parseTree(text, errors, { allowTrailingComma: true });
      const { value, hasSeveral } = new Frame(text);
      expect(value !== undefined && !hasSeveral).toBe(errors.length === 0);
      if (errors.length > 0) return;
      const tree = new Tree(text);
      const compare = (ours, theirs) => {
        expect([ours.start, ours.end]).toEqual([theirs.offset, theirs.offset + theirs.length]);
        const children = (theirs.children ?? []).map((child) =>
          child.type === 'property' ? child.children[1] : child,
        );
        expect(tree.children(ours)).toHaveLength(children.length);
        children.forEach((child, index) => compare(tree.children(ours)[index], child));
      };
      compare(tree.root, root);
    }),
    runsTimes(5),
  );
});

test('a `__proto__` key is data, with comments or without', () => {
  for (const text of ['{"__proto__": {"a": 1}}', '{"__proto__": {"a": 1} /**/}'])
    expect(Object.keys(new Frame(text).value)).toEqual(['__proto__']);
});
