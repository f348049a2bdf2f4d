import { withOtherCases } from './case-folding.ts';
import type { Alternatives, Category, Flags, RegexNode } from './syntax.ts';

/** A translation for `ascii` subjects alone needs no `u` flag and no Unicode classes, and runs much faster. */
export type Subjects = 'ascii' | 'any';

const ANY = '[\\s\\S]';
const ASCII_CLASSES = { d: '0-9', w: 'A-Za-z0-9_', s: '\\t-\\r ' };
const UNICODE_CLASSES = {
  d: '\\p{Nd}',
  w: '\\p{L}\\p{N}_',
  s: '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000',
};

export function translate(body: Alternatives, subjects: Subjects): string {
  let atomics = 0;

  const alternatives = (options: Alternatives, behind: boolean): string =>
    options.map((sequence) => sequence.map((node) => emit(node, behind)).join('')).join('|');

  // A lookahead is never re-entered. Within a lookbehind the width is fixed, so there is nothing to give back.
  const atomic = (source: string, behind: boolean): string => {
    const name = `a${++atomics}`;
    return behind ? `(?:${source})` : `(?=(?<${name}>${source}))\\k<${name}>`;
  };

  const emit = (node: RegexNode, behind: boolean): string => {
    switch (node.kind) {
      case 'set':
        return emitSet(node, subjects);
      case 'any':
        return node.flags.dotAll ? ANY : '[^\\n]';
      case 'anchor':
        return emitAnchor(node, subjects);
      case 'reference':
        return `\\k<g${node.number}>`;
      case 'look':
        return `(?${node.behind ? '<' : ''}${node.negated ? '!' : '='}${alternatives(node.body, node.behind)})`;
      case 'group':
      case 'conditional': {
        const source = alternatives(node.body, behind);
        if ('atomic' in node) return atomic(source, behind);
        return 'number' in node ? `(?<g${node.number}>${source})` : `(?:${source})`;
      }
      case 'repeat': {
        const bounds = `{${node.min},${node.max === Infinity ? '' : node.max}}`;
        const item = emit(node.item, behind);
        // Python never goes back into a finished round of a possessive repeat.
        if (node.greed === 'possessive')
          return atomic(`(?:${'body' in node.item ? atomic(item, behind) : item})${bounds}`, behind);
        return `(?:${item})${bounds}${node.greed === 'lazy' ? '?' : ''}`;
      }
    }
  };
  return alternatives(body, false);
}

function classOf(category: Category, flags: Flags, subjects: Subjects): string {
  const letter = category.toLowerCase() as keyof typeof ASCII_CLASSES;
  if (flags.ascii) return ASCII_CLASSES[letter];
  return subjects === 'any' || letter === 's' ? UNICODE_CLASSES[letter] : ASCII_CLASSES[letter];
}

function emitSet({ ranges, categories, negated, flags }: RegexNode & { kind: 'set' }, subjects: Subjects): string {
  // Only a letter outside ASCII, on one side or the other, needs the Unicode table.
  const asciiOnly = flags.ascii || (subjects === 'ascii' && ranges.every(([, last]) => last < 0x80));
  const top = subjects === 'ascii' ? 0x7f : 0x10ffff;
  const escape = (code: number): string =>
    code < 0x80 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`;
  const listed = (flags.ignoreCase ? withOtherCases(ranges, asciiOnly) : ranges)
    .filter(([first]) => first <= top)
    .map(([first, last]) => (first === last ? escape(first) : `${escape(first)}-${escape(Math.min(last, top))}`));

  const isOpposite = (category: Category): boolean => category < 'a';
  const included =
    listed.join('') +
    categories
      .filter((category) => !isOpposite(category))
      .map((category) => classOf(category, flags, subjects))
      .join('');
  const opposites = categories.filter(isOpposite).map((category) => `[^${classOf(category, flags, subjects)}]`);
  if (opposites.length === 0) return `[${negated ? '^' : ''}${included}]`;
  const union = [...(included ? [`[${included}]`] : []), ...opposites];
  if (negated) return `(?:(?!${union.join('|')})${ANY})`;
  // Overlapping alternatives would multiply the ways to backtrack.
  return union.length === 1 ? union[0]! : `(?:(?=${union.join('|')})${ANY})`;
}

function emitAnchor({ anchor, flags }: RegexNode & { kind: 'anchor' }, subjects: Subjects): string {
  const word = `[${classOf('w', flags, subjects)}]`;
  switch (anchor) {
    case 'A':
      return '^';
    case 'Z':
      return '$';
    case '^':
      return flags.multiline ? '(?<![^\\n])' : '^';
    case '$':
      return flags.multiline ? '(?![^\\n])' : '(?=\\n?$)';
    case 'b':
      return subjects === 'ascii' ? '\\b' : `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
    case 'B':
      // Python finds no non-boundary in an empty string.
      return `(?!^$)${subjects === 'ascii' ? '\\B' : `(?:(?<=${word})(?=${word})|(?<!${word})(?!${word}))`}`;
  }
}
