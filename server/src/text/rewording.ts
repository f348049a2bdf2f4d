import type { TextEdit } from './edits.ts';

/** Enough that a piece is not taken for an escape or a substitution that is spelled alike. */
const LEAST_CONTEXT = 12;

/**
 * The smallest edit to a string as it is `written` that turns its value from `before` into `after`. `escape` spells a
 * piece of the value as the string would. Nothing if the piece that differs cannot be told there beyond doubt.
 */
export function reword(
  written: string,
  before: string,
  after: string,
  escape: (text: string) => string,
): TextEdit | undefined {
  const [old, fresh] = [Array.from(before), Array.from(after)];
  const shorter = Math.min(old.length, fresh.length);
  let same = 0;
  while (same < shorter && old[same] === fresh[same]) same++;
  let sameAtEnd = 0;
  while (sameAtEnd < shorter - same && old.at(-1 - sameAtEnd) === fresh.at(-1 - sameAtEnd)) sameAtEnd++;

  for (let context = LEAST_CONTEXT; ; context *= 2) {
    const from = Math.max(0, same - context);
    const piece = old.slice(from, old.length - sameAtEnd).join('');
    const spelled = escape(piece);
    if (standsOnce(before, piece) && standsOnce(written, spelled)) {
      const start = written.indexOf(spelled);
      const kept = escape(old.slice(from, same).join(''));
      const text = escape(fresh.slice(same, fresh.length - sameAtEnd).join(''));
      return { start: start + kept.length, end: start + spelled.length, text };
    }
    if (from === 0) return undefined;
  }
}

function standsOnce(text: string, piece: string): boolean {
  return piece !== '' && text.includes(piece) && text.indexOf(piece) === text.lastIndexOf(piece);
}
