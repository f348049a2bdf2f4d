// Accepts what `re.compile(pattern, re.IGNORECASE)` accepts in Python 3.11, and fails where and how it fails.
import { isCategory, OCTAL, octalValue, readEscapedCharacter, readSet } from './characters.ts';
import { Cursor } from './cursor.ts';
import { applyFlags, FLAG_LETTER, readInlineFlags } from './inline-flags.ts';
import {
  literal,
  nodesIn,
  PatternError,
  Untranslatable,
  widthOf,
  type Alternatives,
  type Flags,
  type ParsedPattern,
  type RegexNode,
} from './syntax.ts';

const MAX_REPEAT = 2 ** 32 - 1;
const MAX_GROUPS = 2 ** 30 - 1;
const IDENTIFIER = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;
const SIMPLE_REPEATS: Record<string, [number, number]> = { '*': [0, Infinity], '+': [1, Infinity], '?': [0, 1] };

export function parsePattern(pattern: string): ParsedPattern {
  return new Parser(pattern).parse();
}

class Parser {
  readonly #cursor: Cursor;
  /** Closed groups only. */
  readonly #groups = new Map<number, Alternatives>();
  readonly #names = new Map<string, number>();
  /** A conditional may test a group that opens later, so these are checked at the end. */
  readonly #tested: { number: number; position: number }[] = [];
  #flags: Flags = { ignoreCase: true, multiline: false, dotAll: false, verbose: false, ascii: false };
  #globalLetters = '';
  #opened = 0;
  #openedBeforeLookbehind: number | undefined;

  constructor(pattern: string) {
    this.#cursor = new Cursor(pattern);
  }

  parse(): ParsedPattern {
    const body = this.#alternatives(true);
    if (/a.*u|u.*a/.test(this.#globalLetters)) throw new PatternError('ASCII and UNICODE flags are incompatible');
    if (this.#cursor.next !== undefined) throw new PatternError('unbalanced parenthesis', this.#cursor.position);
    const missing = this.#tested.find(({ number }) => number > this.#opened);
    if (missing) throw new PatternError(`invalid group reference ${missing.number}`, missing.position);
    for (const node of nodesIn(body)) {
      if (node.kind !== 'look' || !node.behind) continue;
      const [min, max] = widthOf(node.body, this.#groups);
      if (min > MAX_REPEAT) throw new PatternError('looks too much behind');
      if (min !== max) throw new PatternError('look-behind requires fixed-width pattern');
    }
    if (this.#globalLetters.includes('t'))
      throw new Untranslatable('the flag t, which Python versions treat differently');
    return { body, groups: this.#groups };
  }

  #alternatives(atStart = false): Alternatives {
    const body = [this.#sequence(atStart)];
    while (this.#cursor.takeIf('|')) body.push(this.#sequence(false));
    return body;
  }

  #sequence(atStart: boolean): RegexNode[] {
    const cursor = this.#cursor;
    const nodes: RegexNode[] = [];
    while (cursor.next !== undefined && cursor.next !== '|' && cursor.next !== ')') {
      const start = cursor.position;
      const token = cursor.take()!;
      if (this.#flags.verbose && /^[ \t-\r]$/.test(token)) continue;
      if (this.#flags.verbose && token === '#') {
        while ((cursor.take() ?? '\n') !== '\n');
        continue;
      }
      const bounds = token === '{' ? this.#bounds() : SIMPLE_REPEATS[token];
      const node = bounds
        ? this.#repeat(nodes.pop(), bounds, start)
        : this.#atom(token, start, atStart && nodes.length === 0);
      if (node) nodes.push(node);
    }
    return nodes;
  }

  #atom(token: string, start: number, atStart: boolean): RegexNode | undefined {
    const flags = this.#flags;
    if (token[0] === '\\') return this.#escape(token.slice(1), start);
    if (token === '[') return readSet(this.#cursor, flags);
    if (token === '(') return this.#cursor.takeIf('?') ? this.#extension(start, atStart) : this.#capture(start);
    if (token === '^' || token === '$') return { kind: 'anchor', anchor: token, flags };
    return token === '.' ? { kind: 'any', flags } : literal(token.codePointAt(0)!, flags);
  }

  /** Nothing, where the brace turns out to be an ordinary character. */
  #bounds(): [number, number] | undefined {
    const cursor = this.#cursor;
    const start = cursor.position;
    if (cursor.next === '}') return undefined;
    const low = cursor.takeWhile(/\d/);
    const high = cursor.takeIf(',') ? cursor.takeWhile(/\d/) : low;
    if (!cursor.takeIf('}')) {
      cursor.seek(start);
      return undefined;
    }
    if (Math.max(Number(low), Number(high)) >= MAX_REPEAT) throw new PatternError('the repetition number is too large');
    const max = high ? Number(high) : Infinity;
    if (max < Number(low)) throw new PatternError('min repeat greater than max repeat', start);
    return [Number(low), max];
  }

  #repeat(item: RegexNode | undefined, [min, max]: [number, number], start: number): RegexNode {
    if (!item || item.kind === 'anchor') throw new PatternError('nothing to repeat', start);
    if (item.kind === 'repeat') throw new PatternError('multiple repeat', start);
    const greed = this.#cursor.takeIf('?') ? 'lazy' : this.#cursor.takeIf('+') ? 'possessive' : 'greedy';
    return { kind: 'repeat', item, min, max, greed };
  }

  #escape(letter: string, start: number): RegexNode {
    const cursor = this.#cursor;
    const flags = this.#flags;
    if (letter === 'A' || letter === 'Z' || letter === 'b' || letter === 'B')
      return { kind: 'anchor', anchor: letter, flags };
    if (isCategory(letter)) return { kind: 'set', ranges: [], categories: [letter], negated: false, flags };
    if (!/[1-9]/.test(letter)) return literal(readEscapedCharacter(cursor, letter, start), flags);

    const digits = letter + cursor.takeWhile(/\d/, 1);
    const third = /^[0-7]{2}$/.test(digits) ? cursor.takeWhile(OCTAL, 1) : '';
    if (third) return literal(octalValue(digits + third, start), flags);
    if (Number(digits) > this.#opened) throw new PatternError(`invalid group reference ${digits}`, start + 1);
    return this.#reference(Number(digits), start);
  }

  #reference(number: number, position: number): RegexNode {
    if (!this.#groups.has(number)) throw new PatternError('cannot refer to an open group', position);
    this.#checkInLookbehind(number);
    return { kind: 'reference', number, flags: this.#flags };
  }

  #checkInLookbehind(number: number): void {
    if (this.#openedBeforeLookbehind === undefined) return;
    const { position } = this.#cursor;
    if (!this.#groups.has(number)) throw new PatternError('cannot refer to an open group', position);
    if (number > this.#openedBeforeLookbehind)
      throw new PatternError('cannot refer to group defined in the same lookbehind subpattern', position);
  }

  /** What follows `(?`. Comments and global flags give no node. */
  #extension(start: number, atStart: boolean): RegexNode | undefined {
    const cursor = this.#cursor;
    let opener = cursor.takeOr('unexpected end of pattern');
    if (opener === 'P' || opener === '<') opener += cursor.takeOr('unexpected end of pattern');
    switch (opener) {
      case ':':
        return { kind: 'group', body: this.#enclosed(start) };
      case '>':
        return { kind: 'group', body: this.#enclosed(start), atomic: true };
      case '=':
      case '!':
        return { kind: 'look', body: this.#enclosed(start), behind: false, negated: opener === '!' };
      case '<=':
      case '<!':
        return { kind: 'look', body: this.#lookbehind(start), behind: true, negated: opener === '<!' };
      case 'P<':
        return this.#namedCapture(start);
      case 'P=':
        return this.#reference(this.#groupNamed(cursor.takeName(')', 'group name'), start + 4), start + 4);
      case '(':
        return this.#conditional(start);
      case '#':
        while (cursor.takeOr('missing ), unterminated comment', start) !== ')');
        return undefined;
      default:
        if (FLAG_LETTER.test(opener) || opener === '-') return this.#flagged(opener, start, atStart);
        throw new PatternError(`unknown extension ?${opener}`, start + 1);
    }
  }

  #enclosed(start: number): Alternatives {
    return this.#close(this.#alternatives(), start);
  }

  #close(body: Alternatives, start: number): Alternatives {
    if (!this.#cursor.takeIf(')')) throw new PatternError('missing ), unterminated subpattern', start);
    return body;
  }

  #capture(start: number): RegexNode {
    const number = ++this.#opened;
    const body = this.#enclosed(start);
    this.#groups.set(number, body);
    return { kind: 'group', body, number };
  }

  #namedCapture(start: number): RegexNode {
    const name = checkName(this.#cursor.takeName('>', 'group name'), start + 4);
    const earlier = this.#names.get(name);
    if (earlier)
      throw new PatternError(
        `redefinition of group name '${name}' as group ${this.#opened + 1}; was group ${earlier}`,
        start + 4,
      );
    this.#names.set(name, this.#opened + 1);
    return this.#capture(start);
  }

  #groupNamed(name: string, position: number): number {
    const number = this.#names.get(checkName(name, position));
    if (!number) throw new PatternError(`unknown group name '${name}'`, position);
    return number;
  }

  #lookbehind(start: number): Alternatives {
    const outer = this.#openedBeforeLookbehind;
    this.#openedBeforeLookbehind ??= this.#opened;
    const body = this.#enclosed(start);
    this.#openedBeforeLookbehind = outer;
    return body;
  }

  #conditional(start: number): RegexNode {
    const cursor = this.#cursor;
    const position = cursor.position;
    const name = cursor.takeName(')', 'group name');
    // Python reads the number with int(), which allows a sign, spaces and underscores.
    const number = /^\s*(\+?\d+(_\d+)*|-0+)\s*$/.test(name)
      ? Number(name.replaceAll('_', ''))
      : this.#groupNamed(name, position);
    if (number === 0) throw new PatternError('bad group number', position);
    if (number >= MAX_GROUPS) throw new PatternError(`invalid group reference ${number}`, position);
    this.#tested.push({ number, position });
    this.#checkInLookbehind(number);
    const body = [this.#sequence(false), cursor.takeIf('|') ? this.#sequence(false) : []];
    if (cursor.next === '|') throw new PatternError('conditional backref with more than two branches', cursor.position);
    return { kind: 'conditional', body: this.#close(body, start) };
  }

  #flagged(first: string, start: number, atStart: boolean): RegexNode | undefined {
    const inline = readInlineFlags(this.#cursor, first);
    if (inline.global && !atStart) throw new PatternError('global flags not at the start of the expression', start);
    const outer = this.#flags;
    this.#flags = applyFlags(outer, inline);
    if (inline.global) {
      this.#globalLetters += inline.on;
      return undefined;
    }
    const body = this.#enclosed(start);
    this.#flags = outer;
    return { kind: 'group', body };
  }
}

function checkName(name: string, position: number): string {
  if (!IDENTIFIER.test(name)) throw new PatternError(`bad character in group name '${name}'`, position);
  return name;
}
