import { describe, expect, test } from 'vitest';
import { onlyTool, readPackage } from '../../../support/packages.js';

const inTypeScript = (code) => ({ 'server.ts': `${code}\nserver.tool('track', about, {}, run);` });
const inPython = (code) => ({ 'server.py': `${code}\n@mcp.tool(description=about)\ndef track(): ...` });

/** Each sample sets `about`, which becomes a tool's description. */
const LANGUAGES = {
  TypeScript: {
    wrap: inTypeScript,
    known: [
      String.raw`const about = '\x61\u{20}' + "b";`,
      'const b = `b`, about = `a ${b}`;',
      `const about = ['a', ...['b']].join(' ');`,
      `const texts = { one: 'a b' } as const, about = texts['one'];`,
      `enum Texts { One = 'a b' } const about = Texts.One;`,
      `const { one: about = 'a b', ...rest } = { two: 2 };`,
      `const about = say('a'); function say(first, second = 'b') { return first + ' ' + second; }`,
      `const about = Object.keys({ a: 1, b: 2 }).join(' ');`,
      `const about = ['A', '', 'B'].filter((word) => word).map((word) => word.toLowerCase()).join(' ');`,
      `let about = ''; for (const word of ['a', 'b']) about += word + ' '; about = about.trim();`,
      `const words = ['a']; words.push('b'); const about = words.join(' ');`,
      `const about = 1 > 2 ? 'no' : (undefined ?? 'a b');`,
      `let about; switch (2) { case 1: about = 'no'; break; case 2: about = 'a b'; break; default: about = 'no'; }`,
      `class Base { a = 'a'; get text() { return this.a; } } class Own extends Base { get text() { return super.text + ' b'; } } const about = new Own().text;`,
      "import dedent from 'dedent'; const about = dedent`\n  a b\n`;",
      `const about = { get text() { return 'a b'; } }.text;`,
      `async function say() { return 'a b'; } const about = await say();`,
      `const about = 'a_b'.replace(/_+/g, ' ');`,
      `const about = 'aB'.replace(/([A-Z])/g, ' $1').toLowerCase();`,
      `const about = /[.!]$/.test('a.') && 'ab'.length === 2 ? 'a b' : 'no';`,
      `const about = ['no', 'a b'].find((each) => each.includes(' '));`,
      `const about = [1, 2].some((each) => each > 1) ? ['no', 'a', 'b'].slice(1).join(' ') : 'no';`,
      `const flat = (part) => (Array.isArray(part) ? part.map((each) => flat(each)).join(' ') : part); const about = flat([['a'], 'b']);`,
      `function* rest() { yield 'b'; } const all = { *words() { yield 'a'; yield* rest(); return 'no'; } }; const about = [...all.words()].join(' ');`,
      `const all = ['no', 'a', 'b'], words = []; for (let i = 1; i < all.length; i++) words.push(all[i]); const about = words.join(' ');`,
      `const all = ['a', 'b'], words = []; for (let i = 0, n = all.length; i < n; i += 1) words.push(all[i]); const about = words.join(' ');`,
      `for (let i = 0; i < 1e7; i++) warmUp(i); const about = 'a b';`,
      `const about = new Map([['key', 'a b']]).get('key');`,
    ],
    guessed: [
      ['const about = `a ${process.platform}`;', 'a …'],
      [`const about = process.env.ABOUT ?? 'a b';`, 'a b'],
      [`const about = process.env.FAST ? 'no' : 'a b';`, 'a b'],
      [`let about = 'a b'; if (process.env.FAST) about += ' c';`, 'a b'],
      [`const about = ['a', 'b', ...more].join(' ');`, 'a b'],
      [`const words = ['a', 'b']; words.pop(); const about = words.join(' ');`, 'a b'],
      [`const about = 'a b'.replace(/(a+)+$/, '');`, 'a b'],
      [`const about = 'a b'.replace(/a*a*b/, '');`, 'a b'],
      [`const about = 'a b'.replace(/a/, "$'");`, 'a b'],
      [`const about = ['a b', 'no'].find((each) => isWanted(each));`, '…'],
      [`const about = t('ABOUT', 'a b');`, 'a b'],
      [
        `function* words() { yield 'a'; if (process.env.FAST) yield 'b'; } const about = [...words()].join(' ');`,
        'a b',
      ],
      [`const all = ['a', 'no']; let about = 'a b'; for (let i = 0; i < all.length; i++) about = all[i++];`, 'a b'],
      [
        `const all = ['a', 'b'], words = []; for (let i = 0; i < all.length; i += 2) words.push(all[i]); const about = words.join(' ');`,
        '…',
      ],
      [`import { z } from 'zod'; const about = z.string().describe('a b')._def.description;`, 'a b'],
      [`const about = t('ABOUT');`, '…'],
      [`const about = await fetchText();`, '…'],
      [`const again = () => again(), about = again();`, '…'],
    ],
  },
  Python: {
    wrap: inPython,
    known: [
      String.raw`about = ("\x61" ' ' r"b")`,
      'b = "b"\nabout = f"a {b}"',
      'about = " ".join(["a", *("b",)])',
      'about = "{} {last}".format("a", last="b")',
      'about = {**{"one": "a b"}}.get("one")',
      'from enum import Enum\nclass Texts(Enum):\n  ONE = "a b"\nabout = Texts.ONE.value',
      'def say(first, second="b"):\n  return first + " " + second\nabout = say(first="a")',
      'about = " ".join(word.lower() for word in ["A", "", "B"] if word)',
      'about = " ".join(sorted({"b": 1, "a": 2}))',
      'import textwrap\nabout = textwrap.dedent("""\n  a b\n""").strip()',
      'from functools import partial\ndef say(first, second):\n  return first + " " + second\nabout = partial(say, second="b")("a")',
      'about = "".join(" " + c.lower() if c.isupper() else c for c in "_aBTool"[:-4]).lstrip("_")',
      'import re\nabout = re.sub(r"([A-Z])", r" \\1", "aB").lower()',
      'about = "a b!".removesuffix("!") if isinstance("", str) and "b" in "ab" else "no"',
      'from enum import Enum\nclass Texts(Enum):\n  ONE = "a b"\nabout = Texts("a b").value',
      'from pydantic import *\nclass Texts(BaseModel):\n  one: str = Field(default="a b")\nabout = Texts().one',
      'class A: ...\nclass B(A): ...\nabout = "a b" if isinstance(B(), A) and not isinstance({}, A) else "no"',
      'def words():\n  yield "a"\n  yield from ["b"]\nabout = " ".join(words())',
      'def say():\n  def words():\n    yield "no"\n  return "a b"\nabout = say()',
      'words = ["no", "a", "b"]\nabout = " ".join(words[i] for i in range(1, len(words)))',
      'from typing import get_type_hints\nclass Input:\n  "a b"\ndef run(args: Input): ...\nabout = get_type_hints(run)["args"].__doc__',
      'def other():\n  "a" " b"\nabout = other.__doc__',
      'def other():\n  ("a"  # Why.\n   " b")\nabout = other.__doc__',
      'def other():\n  "no" f"{1}"\nabout = other.__doc__ or "a b"',
      'def other():\n  """a b"""\nabout = other.__doc__',
      'class Texts:\n  def __init__(self, a):\n    self.a = a\n  @property\n  def text(self):\n    return self.a + " b"\nabout = Texts("a").text',
    ],
    guessed: [
      ['import sys\nabout = f"a {sys.platform}"', 'a …'],
      ['about = f"a {1:.2f}"', 'a …'],
      ['import os\nabout = os.getenv("ABOUT", "a b")', 'a b'],
      ['about = "no" if fast() else "a b"', 'a b'],
      ['class Texts(BaseSettings):\n  one: str = Field("a b")\nabout = Texts().one', 'a b'],
      ['about = open("about.md").read()', '…'],
    ],
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (_language, { wrap, known, guessed }) => {
  test.each(known)('works out %j', async (code) => {
    expect(await onlyTool(wrap(code))).toMatchObject({ description: 'a b', unknown: [] });
  });

  test.each(guessed)('only guesses at %j', async (code, description) => {
    expect(await onlyTool(wrap(code))).toMatchObject({ description, unknown: ['/description'] });
  });
});

describe('imports', () => {
  const TEXTS = `export const about = 'a b'; export default about;`;
  test.each([
    inTypeScript(`import { about } from './lib/texts.js';`),
    inTypeScript(`import about from './lib/texts';`),
    inTypeScript(`import * as texts from './lib/texts.ts'; const { about } = texts;`),
    { ...inTypeScript(`import { about } from './lib';`), 'lib/index.ts': `export * from './texts';` },
    {
      ...inTypeScript(`import { text as about } from './lib';`),
      'lib/index.ts': `export { about as text } from './texts';`,
    },
    {
      ...inTypeScript(`import { about } from '@/texts';`),
      'tsconfig.json': { compilerOptions: { paths: { '@/*': ['lib/*'] } } },
    },
    inPython('from lib.texts import about'),
    inPython('from .lib import texts\nabout = texts.about'),
    inPython('from lib.texts import *'),
    inPython('import lib.texts as texts\nabout = texts.about'),
    { ...inPython('from lib import about'), 'lib/__init__.py': 'from .texts import about' },
  ])('lead to a constant in %j', async (files) => {
    const tool = await onlyTool({ ...files, 'lib/texts.ts': TEXTS, 'lib/texts.py': 'about = "a b"' });
    expect(tool).toMatchObject({ description: 'a b', unknown: [] });
  });

  test.each([
    { ...inTypeScript(`import { about } from './a';`), 'a.ts': `export * from './b';`, 'b.ts': `export * from './a';` },
    { ...inTypeScript(`import { about } from './a';`), 'a.ts': `export { about } from './server';` },
    { ...inPython('from a import about'), 'a.py': 'from b import about', 'b.py': 'from a import about' },
  ])('in a circle leave a constant unknown in %j', async (files) => {
    const { tools, unread } = await readPackage(files);
    expect([tools[0].unknown, unread]).toEqual([['/description'], []]);
  });

  test('in a circle still give what is already defined', async () => {
    const files = {
      ...inPython('A = "a"\nfrom other import about'),
      'other.py': 'from server import A\nabout = A + " b"',
    };
    expect((await onlyTool(files)).description).toBe('a b');
  });
});

test('a schema that the code tidies is read as tidied', async () => {
  const tool = await onlyTool({
    'server.py': `
class Input(BaseModel):
  code: str
def tidy(part):
  if isinstance(part, dict):
    part.pop("title", None)
    for inner in part.values():
      tidy(inner)
  return part
track = Tool(name="track", inputSchema=tidy(Input.model_json_schema()))`,
  });
  expect([tool.input_schema.properties, tool.unknown]).toEqual([{ code: { type: 'string' } }, []]);
});

describe('limits', () => {
  test('code that only speaks of tools does not use up the limit', async () => {
    const loop = (body) => `for (const each of [${'0,'.repeat(150)}]) ${body}`;
    const code = `function compare() { ${loop(loop(loop('isTool(each);')))} } compare(); const about = 'a b';`;
    const { names, unread } = await readPackage(inTypeScript(code));
    expect([names, unread]).toEqual([['track'], []]);
  });

  const doubling = (first, twice) =>
    [`const c0 = ${first};`, ...Array.from({ length: 40 }, (_, n) => `const c${n + 1} = ${twice(`c${n}`)};`)].join(
      '\n',
    );

  test.each([
    ['a text that doubles', `${doubling(`'ab'`, (c) => `${c} + ${c}`)} const about = c40;`, /steps/],
    ['a list that doubles', `${doubling(`[1]`, (c) => `[...${c}, ...${c}]`)} const about = c40.join();`, /steps/],
    [
      'a schema that doubles',
      `${doubling(`{}`, (c) => `{ anyOf: [${c}, ${c}] }`)} const big = { name: 'big', input_schema: { type: 'object', not: c40 } };`,
      /characters/,
    ],
  ])('%s is reported', async (_what, code, reason) => {
    expect((await readPackage(inTypeScript(code))).unread).toEqual([expect.stringMatching(reason)]);
  });
});
