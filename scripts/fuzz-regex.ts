// Holds the pattern parser and its translation to python3: npm run fuzz:regex -- [SEED] [COUNT]
import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { PythonPattern } from '../server/src/search/regex/python/pattern.ts';
import { PatternError, Untranslatable } from '../server/src/search/regex/python/syntax.ts';
import { TIMED_OUT, withinTimeLimit } from '../server/src/shared/time-limit.ts';

const PIECES =
  String.raw`a b A k s i ß İ é 🚀 0 1 9 _ - , : = ! < > # . ^ $ | | ( ( ) ) ) [ [^ ] ] { } * + ? *? +? ?? *+ ++ ?+ {2} {1,} {,2} {2,1} {0} \
  (?: (?= (?! (?<= (?<! (?> (?P<n> (?P=n) (?P (?( (?(1) (?# (? (?i) (?s) (?m) (?x) (?a) (?u) (?-i: (?i: (?a: (?s: (?m: (?x: (?L) \1 \2 \0 \07 \101 \400
  \b \B \A \Z \z \d \D \w \W \s \S \n \x41 \x4 \u00e9 \U0001F680 \N{ROCKET} \N{ \p \- \] \\ a-z A-z \w-a`
    .split(/\s+/)
    .concat(' ', '\n');
const ATOMS = String.raw`a b A k s i ß İ é 🚀 . . \w \W \d \D \s \S \n [a-k] [^a] [\W\d] [^\W_] [^\s\S] [A-ſ]`.split(
  ' ',
);
const SUBJECTS = [
  '',
  'a',
  'A',
  'ab',
  'aab',
  'abab',
  'ba',
  'b a',
  'a\n',
  'a\nb',
  '\n',
  'aA',
  'K\u212a',
  'ſs',
  'ßẞ',
  'İı',
  'İi',
  'σς',
  'iI',
  'éÉ',
  'a🚀b',
  '🚀',
  '19_-',
  '٣²',
  'a\u001cb',
  '\u00a0',
  '{2}',
  'a,b:<>#',
  '\0\u0007',
];

const ORACLE = `
import json, re, signal, sys, warnings
warnings.simplefilter("ignore")
patterns, subjects = json.load(sys.stdin)
def give_up(*_):
    raise TimeoutError
signal.signal(signal.SIGALRM, give_up)
def verdict(pattern):
    signal.alarm(2)
    try:
        compiled = re.compile(pattern, re.I)
    except Exception as error:
        return [getattr(error, "msg", str(error)), getattr(error, "pos", None)]
    try:
        return "".join("1" if compiled.search(subject) else "0" for subject in subjects)
    except (SystemError, TimeoutError, MemoryError):
        return None
    finally:
        signal.alarm(0)
print(json.dumps([verdict(pattern) for pattern in patterns]))`;

const soup = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 7 }).map((pieces) => pieces.join(''));
const { wellFormed } = fc.letrec<{ wellFormed: string; item: string }>((tie) => ({
  wellFormed: fc
    .array(
      fc.array(tie('item'), { maxLength: 3 }).map((items) => items.join('')),
      { minLength: 1, maxLength: 2 },
    )
    .map((options) => options.join('|')),
  item: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(fc.constantFrom(...ATOMS), fc.constantFrom('', '', '', '*', '+', '?', '*?', '++', '*+', '{2}', '{1,2}?'))
      .map((parts) => parts.join('')),
    fc.constantFrom('^', '$', '\\b', '\\B', '\\Z', '\\1', '\\1', '.*'),
    fc
      .tuple(
        fc.constantFrom('(', '(', '(?:', '(?=', '(?=.*', '(?!', '(?<=', '(?<!', '(?>', '(?-i:', '(?a:', '(?ms:'),
        tie('wellFormed'),
        fc.constantFrom(')', ')', ')*', ')+', ')?', '){2}', ')++', ')+?'),
      )
      .map((parts) => parts.join('')),
  ),
}));

function ourVerdict(pattern: string): unknown {
  try {
    const compiled = new PythonPattern(pattern);
    const matches = withinTimeLimit(() => SUBJECTS.map((subject) => Number(compiled.test(subject))).join(''));
    return matches === TIMED_OUT ? undefined : matches;
  } catch (error) {
    if (error instanceof Untranslatable) return undefined;
    return error instanceof PatternError ? [error.message, error.position ?? null] : String(error);
  }
}

const [seed = 1, numRuns = 50_000] = process.argv.slice(2).map(Number);
const patterns = [...new Set(await fc.sample(fc.oneof(soup, wellFormed), { seed, numRuns }))];
const theirs = JSON.parse(
  execFileSync('python3', ['-c', ORACLE], {
    input: JSON.stringify([patterns, SUBJECTS]),
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: 60_000,
    killSignal: 'SIGKILL',
  }),
) as unknown[];
// Python quotes a name with repr(), which doubles its backslashes.
const plain = (verdict: unknown): string => JSON.stringify(verdict).replace(/'.*'/, 'NAME');
// Python gives no answer where its own engine fails or runs away.
const results = patterns.flatMap((pattern, index) =>
  theirs[index] === null ? [] : { pattern, ours: ourVerdict(pattern), python: theirs[index] },
);
const wrong = results.filter(({ ours, python }) =>
  ours === undefined ? Array.isArray(python) : plain(ours) !== plain(python),
);

for (const result of wrong.sort((a, b) => a.pattern.length - b.pattern.length).slice(0, 20))
  console.log(JSON.stringify(result));
console.log(
  `${patterns.length} patterns: ${results.filter(({ python }) => Array.isArray(python)).length} invalid, ${results.filter(({ ours }) => ours === undefined).length} declined, ${wrong.length} wrong`,
);
process.exitCode = wrong.length > 0 ? 1 : 0;
