// Where a tool's text stands in code that Toolwright does not parse.
import { memoize, memoizeLast } from '../../shared/memo.ts';
import { firstIndexWhere } from '../../shared/sorted.ts';
import type { Place } from '../../shared/span.ts';
import { TELLING_WORDS, WordIndex, wordsOf, type Match } from './word-index.ts';

/** One version of a file. */
export interface TextFile {
  path: string;
  text: string;
}

export interface Found extends Match, Place {
  file: string;
}

export interface ToolPlaces {
  name: Found | undefined;
  description: Found | undefined;
}

/** These quote a tool's text more often than they define it. */
const SECONDARY = /\.(?:mdx?|rst|txt|html|snap|golden|log|json|jsonl|ya?ml)$|(?:_test|_spec|Tests?)\.\w+$/;
const COMMENT_START = /^\s*(?:\/\/|\/\*|\*\s|#\s|--\s)/;
const LONGEST_COMMENT_LINE = 500;
const QUOTE = /["'`]/;

const indexOf = memoize(({ text }: TextFile) => new WordIndex(text));

export class TextPlaces {
  readonly #files: ReadonlyMap<string, TextFile>;
  // Many tools may share a description, or the name of an argument.
  readonly #texts = new Map<string, Found[]>();
  readonly #names = new Map<string, Found[]>();

  readonly #filesByWord = memoizeLast(() => {
    const byWord = new Map<string, TextFile[]>();
    for (const file of this.#files.values())
      for (const word of indexOf(file).vocabulary)
        if (byWord.has(word)) byWord.get(word)!.push(file);
        else byWord.set(word, [file]);
    return byWord;
  });

  constructor(files: readonly TextFile[]) {
    this.#files = new Map(files.map((file) => [file.path, file]));
  }

  /** Where a name or a description stands several times, the two that are nearest to each other count. */
  ofTool(name = '', description = ''): ToolPlaces {
    const names = this.#findToolName(name);
    const descriptions = this.#findText(description);
    const pairs = names.flatMap((each) => {
      const near = nearest(descriptions, each);
      return near ? { name: each, description: near, distance: Math.abs(near.start - each.start) } : [];
    });
    // A description may mention another tool, which is why a name in quotes of its own comes first.
    const [closest] = pairs.sort(
      (a, b) => Number(this.#isQuoted(b.name)) - Number(this.#isQuoted(a.name)) || a.distance - b.distance,
    );
    const quoted = names.filter((each) => this.#isQuoted(each));
    const isInCode = (found: Found | undefined): boolean => found !== undefined && !SECONDARY.test(found.file);
    if (closest && (isInCode(closest.name) || !isInCode(quoted[0]))) return closest;
    // A bare word or a short phrase may stand anywhere by chance.
    return {
      name: quoted[0] ?? (/[_-]|[a-z][A-Z]/.test(name) ? names[0] : undefined),
      description: sole(descriptions),
    };
  }

  /** A text that belongs with what stands at `anchor`. */
  ofText(text: string, anchor?: Found): Found | undefined {
    const all = this.#findText(text);
    return (anchor && nearest(all, anchor)) ?? sole(all);
  }

  /** The name of an argument, in quotes, after the name of its tool and before an offset. */
  ofKey(key: string, toolName: Found, before: number): Found | undefined {
    const all = byFile(this.#findName(key)).get(toolName.file) ?? [];
    const first = firstIndexWhere(all.length, (index) => all[index]!.start >= toolName.end);
    const last = firstIndexWhere(all.length, (index) => all[index]!.start >= before);
    return all.slice(first, last).find((each) => this.#isQuoted(each));
  }

  /** Some libraries name a tool after its method, as `print_label` after `PrintLabel`. */
  #findToolName(name: string): Found[] {
    const outsideComments = (spelling: string): Found[] =>
      this.#findName(spelling).filter((each) => !this.#isInComment(each));
    const asWritten = outsideComments(name);
    const ofMethod = name.includes('_')
      ? name.replace(/(?:^|_)([a-z])/g, (_all, first: string) => first.toUpperCase())
      : name;
    const found = asWritten.length > 0 ? asWritten : outsideComments(ofMethod);
    return preferCode(found.length > 0 ? found : this.#findName(name));
  }

  /** The longest matches. */
  #findText(text: string): Found[] {
    if (!this.#texts.has(text)) {
      const all = preferCode(this.#find(wordsOf(text)));
      const longest = all.reduce((most, { length }) => Math.max(most, length), 0);
      this.#texts.set(
        text,
        all.filter(({ length }) => length === longest),
      );
    }
    return this.#texts.get(text)!;
  }

  #findName(name: string): Found[] {
    if (!this.#names.has(name)) {
      const isWhole = ({ file, start, end }: Found): boolean => {
        const { text } = this.#files.get(file)!;
        return text.slice(start, end) === name && text[start - 1] !== '-' && text[end] !== '-';
      };
      this.#names.set(name, this.#find(wordsOf(name)).filter(isWhole));
    }
    return this.#names.get(name)!;
  }

  #find(words: readonly string[]): Found[] {
    const [fewest = []] = words
      .slice(0, TELLING_WORDS)
      .map((word) => this.#filesByWord().get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    return fewest.flatMap((file) =>
      indexOf(file)
        .find(words)
        .map((match) => ({ ...match, file: file.path })),
    );
  }

  #isInComment({ file, start }: Found): boolean {
    const { text } = this.#files.get(file)!;
    const before = text.slice(Math.max(0, start - LONGEST_COMMENT_LINE), start);
    return COMMENT_START.test(before.slice(before.lastIndexOf('\n') + 1));
  }

  #isQuoted({ file, start, end }: Found): boolean {
    const { text } = this.#files.get(file)!;
    return QUOTE.test(text.charAt(start - 1)) && text[end] === text[start - 1];
  }
}

function preferCode(all: Found[]): Found[] {
  const inCode = all.filter(({ file }) => !SECONDARY.test(file));
  return inCode.length > 0 ? inCode : all;
}

/** One that needs nothing beside it to be believed. */
function sole([first, second]: readonly Found[]): Found | undefined {
  return first && (first.length >= TELLING_WORDS || (first.length > 2 && !second)) ? first : undefined;
}

const byFile = memoize((all: readonly Found[]) => Map.groupBy(all, ({ file }) => file));

/** In the same file. */
function nearest(all: readonly Found[], anchor: Found): Found | undefined {
  const inFile = byFile(all).get(anchor.file) ?? [];
  const next = firstIndexWhere(inFile.length, (index) => inFile[index]!.start >= anchor.start);
  const [before, after] = [inFile[next - 1], inFile[next]];
  return before && (!after || anchor.start - before.end < after.start - anchor.end) ? before : after;
}
