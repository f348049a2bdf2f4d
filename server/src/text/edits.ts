import type { Place } from '../shared/span.ts';

export interface TextEdit extends Place {
  text: string;
}

export function sortEdits(edits: readonly TextEdit[]): TextEdit[] {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

export const OVERLAP = 'Two of the changes touch the same code.';

/** Sorted, and each once. Nothing if two that differ overlap. */
export function distinctEdits(edits: readonly TextEdit[]): TextEdit[] | undefined {
  const sorted = sortEdits([...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()]);
  return sorted.some((edit, index) => edit.start < (sorted[index - 1]?.end ?? 0)) ? undefined : sorted;
}

export function shiftEdits(edits: readonly TextEdit[], by: number): TextEdit[] {
  return edits.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));
}

/** The edits are sorted and do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let at = 0;
  const parts = edits.map((edit) => {
    const part = text.slice(at, edit.start) + edit.text;
    at = edit.end;
    return part;
  });
  return parts.join('') + text.slice(at);
}

/** Edits to an original text that do what `first` and then `second` do. `between` is the text after `first`. */
export function composeEdits(first: readonly TextEdit[], second: readonly TextEdit[], between: string): TextEdit[] {
  let growth = 0;
  const placed = first.map((edit) => {
    const start = edit.start + growth;
    const grew = edit.text.length - (edit.end - edit.start);
    growth += grew;
    return { start, end: start + edit.text.length, grew, edit: undefined };
  });
  const all = [...placed, ...second.map((edit) => ({ start: edit.start, end: edit.end, grew: 0, edit }))];
  all.sort((a, b) => a.start - b.start || a.end - b.end);

  const composed: TextEdit[] = [];
  growth = 0;
  for (let index = 0; index < all.length;) {
    const { start } = all[index]!;
    const originalStart = start - growth;
    const inside: TextEdit[] = [];
    let end = start;
    for (; index < all.length && all[index]!.start <= end; index++) {
      const part = all[index]!;
      end = Math.max(end, part.end);
      growth += part.grew;
      if (part.edit) inside.push(part.edit);
    }
    composed.push({
      start: originalStart,
      end: end - growth,
      text: applyEdits(between.slice(start, end), shiftEdits(inside, -start)),
    });
  }
  return composed;
}

/** A text under a series of edits, which also knows them as one series against the original. */
export class Draft {
  text: string;
  edits: TextEdit[] = [];

  constructor(text: string) {
    this.text = text;
  }

  apply(edits: readonly TextEdit[]): void {
    const sorted = sortEdits(edits);
    this.edits = composeEdits(this.edits, sorted, this.text);
    this.text = applyEdits(this.text, sorted);
  }
}
