import type { MarkedText } from '../shared/preview.ts';
import type { Span } from '../shared/span.ts';

const LEAD = 40;

/** At most about `length` characters on one line, cut so that the first mark shows. */
export function excerpt(text: string, marks: readonly Span[], length: number): MarkedText {
  const first = marks[0]?.start ?? 0;
  const wanted = text.length <= length || first < length - LEAD ? 0 : first - LEAD;
  const space = text.indexOf(' ', wanted);
  const start = wanted > 0 && space >= 0 && space < first ? space + 1 : wanted;
  const end = Math.min(text.length, start + length);
  const prefix = start > 0 ? '…' : '';
  const shift = prefix.length - start;
  return {
    text: prefix + text.slice(start, end).replace(/\s/g, ' ').toWellFormed() + (end < text.length ? '…' : ''),
    marks: marks
      .filter((mark) => mark.start < end)
      .map((mark) => ({ start: mark.start + shift, end: Math.min(mark.end, end) + shift })),
  };
}
