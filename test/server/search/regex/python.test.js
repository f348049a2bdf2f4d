// Each answer is that of Python 3.11. `npm run fuzz:regex` compares many more.
import { expect, test } from 'vitest';
import { compilePattern } from '../../../../server/src/search/validate.ts';

test.each([
  ['get$', 'get\n', true],
  ['get\\Z', 'get\n', false],
  ['a.b', 'a\rb', true],
  ['(?m)^b', 'a\rb', false],
  ['caf\\b', 'café', false],
  ['(?a)caf\\b', 'café', true],
  ['\\d', '٣', true],
  ['\\s', '\u001c', true],
  ['\\s', '\ufeff', false],
  ['istanbul', 'İstanbul', true],
  ['ſ', 'S', true],
  ['straße', 'STRASSE', false],
  ['(?-i:GET)_user', 'get_USER', false],
  ['^.$', '🚀', true],
  ['\\B', '', false],
  ['(?<!.)(?!.)', '🚀', false],
  ['[^\\W\\d]', '19', false],
  ['[]a]', ']', true],
  ['^a{,2}b', 'aab', true],
  ['{name}', '{name}', true],
  ['a*+a', 'aaa', false],
  ['(?>get|get_user)_data', 'get_user_data', false],
  ['(?:a+){2}+', 'aa', false],
  ['(?x) get _ it  # why', 'get_it', true],
  ['\\b(\\w+) \\1\\b', 'Echo ECHO', true],
  ['(.)\\1', 'ſs', false],
  ['(.)\\1', 'İi', true],
  ['(?=.*b)(?=.*a)', 'x\nab', true],
  ['.+a', 'a', false],
])('%s on %j is %s', (pattern, subject, matches) => {
  expect(compilePattern(pattern).test(subject)).toBe(matches);
});

test.each([
  ['a(b', 'missing ), unterminated subpattern', 1],
  ['🚀)', 'unbalanced parenthesis', 1],
  ['*a', 'nothing to repeat', 0],
  ['a{2}{2}', 'multiple repeat', 4],
  ['a{3,2}', 'min repeat greater than max repeat', 2],
  ['[z-a]', 'bad character range z-a', 1],
  ['a\\', 'bad escape (end of pattern)', 1],
  ['\\p{L}', 'bad escape \\p', 0],
  ['(?<n>a)', 'unknown extension ?<n', 1],
  ['a(?i)', 'global flags not at the start of the expression', 1],
  ['(a)\\2', 'invalid group reference 2', 4],
  ['(a\\1)', 'cannot refer to an open group', 2],
  ['(?<=a+)', 'look-behind requires fixed-width pattern', undefined],
  ['(?t)(', 'missing ), unterminated subpattern', 4],
])('%s is refused', (pattern, reason, position) => {
  expect(compilePattern(pattern)).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining(reason),
    position,
  });
});

test.each(['(a)?(?(1)b|c)', '(?:(a)|b)\\1', '(?-i:(a))\\1', '(?>(|a)*)b', '(?t)a'])(
  '%s is declined, not guessed',
  (pattern) => {
    expect(compilePattern(pattern).status).toBe('declined');
  },
);

test('a character that is given by its name is declined', () => {
  expect(compilePattern('\\N{ROCKET}')).toMatchObject({
    status: 'declined',
    message: expect.stringContaining('by its name'),
  });
});
