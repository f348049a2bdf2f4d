// Users' text in Markdown. GitHub makes mentions and links even of escaped text, but never of code.
import { inert } from '../terminal.ts';

const MAX_CODE_LENGTH = 100;
const MAX_PROSE_LENGTH = 240;

/** A word, in which spaces may stand between quotes. */
const WORD = /(?:"(?:[^"\\]|\\.)*"|\S)+/g;
const HARMLESS = /^\(?(?:[A-Za-z]+(?:['-][A-Za-z]+)*|BM25|\d{1,3}(?:,\d{3})*(?:st|nd|rd|th|%)?)$/;

export function asCode(text: string): string {
  // An empty span would be two plain backticks.
  const shown = shorten(inert(text), MAX_CODE_LENGTH) || '""';
  const longestRun = Math.max(0, ...(shown.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${shown} ${fence}` : fence + shown + fence;
}

/** A message may quote anything, so all but its plain words and numbers are set as code. */
export function asProse(message: string): string {
  return leadingSentences(inert(message)).replace(WORD, (word) => {
    const [, body, punctuation] = /^(.+?)([.,;:)…]*)$/s.exec(word)!;
    return (HARMLESS.test(body!) ? body : asCode(body!.replace(/^"([^"]+)"$/, '$1'))) + punctuation!;
  });
}

/** Messages say the most important thing first. */
function leadingSentences(message: string): string {
  const end = message.length > MAX_PROSE_LENGTH ? message.lastIndexOf('. ', MAX_PROSE_LENGTH) : -1;
  return end > 0 ? message.slice(0, end + 1) : shorten(message, MAX_PROSE_LENGTH);
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}
