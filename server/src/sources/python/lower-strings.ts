import { own } from '../../shared/json.ts';
import type { Lowering, Parsed } from '../code/lowering.ts';
import type { Node, StringNode } from '../code/syntax.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v', '\n': '' };
const ESCAPE = /\\(?:(u[\da-fA-F]{4}|U000[\da-fA-F]{5}|x[\da-fA-F]{2})|([0-7]{1,3})|([ntrabfv\n\\'"]))/g;

export function lowerString(parsed: Parsed, lowering: Lowering): StringNode {
  const text = lowering.textOf(parsed);
  const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|"|')/.exec(text) ?? [];
  const isFormatted = /f/i.test(prefix);
  const decode = (piece: string): string => {
    const plain = piece.replace(/\r\n?/g, '\n');
    const unescaped = /r/i.test(prefix) ? plain : unescape(plain);
    return isFormatted ? unescaped.replace(/([{}])\1/g, '$1') : unescaped;
  };
  const parts: StringNode['parts'] = [];
  let from = opening.length;
  for (const child of isFormatted ? parsed.namedChildren : []) {
    if (child.type !== 'interpolation') continue;
    parts.push(decode(text.slice(from, child.startIndex - parsed.startIndex)), lowerInterpolation(child, lowering));
    from = child.endIndex - parsed.startIndex;
  }
  parts.push(decode(text.slice(from, text.length - quote.length)));
  return lowering.makeChecked(parsed, { kind: 'string', parts, quote, prefix });
}

/** A conversion or a format, as in `{price:.2f}`, is not followed. */
function lowerInterpolation(parsed: Parsed, lowering: Lowering): Node {
  return parsed.childCount === 3 ? lowering.first(parsed) : lowering.other(parsed, []);
}

function unescape(text: string): string {
  return text.replace(ESCAPE, (_all, hex: string | undefined, octal: string | undefined, letter: string) => {
    if (hex) return String.fromCodePoint(parseInt(hex.slice(1), 16));
    return octal ? String.fromCodePoint(parseInt(octal, 8)) : (own(ESCAPES, letter) ?? letter);
  });
}
