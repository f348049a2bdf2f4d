// No edit deletes a comment. One that stands inside text that goes is written back beside what is left.
import type { Style } from './style.ts';

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|(\/\/[^\r\n]*|\/\*[^]*?\*\/)/g;
const STRING_OR_TRIVIA = /("(?:[^"\\]|\\.)*")|\/\/[^\r\n]*|\/\*[^]*?\*\/|\s+/g;

/** The comments in a piece of JSON, written so that a value or a member can follow them. */
export function commentsOf(text: string, { eol }: Style, margin = ''): string {
  if (!text.includes('/')) return '';
  const comments = Array.from(text.matchAll(STRING_OR_COMMENT)).flatMap(([, comment]) => comment ?? []);
  return comments.map((comment) => comment + (comment.startsWith('//') ? eol + margin : ' ')).join('');
}

/** A value as it is written, without its comments and white space. */
export function minified(text: string): string {
  return text.replace(STRING_OR_TRIVIA, '$1');
}
