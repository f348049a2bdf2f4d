import type { Position, Range, Span } from '../shared/span.ts';
import type { TextBuffer } from './buffer.ts';

/** As an editor sends it: no range means the whole text. */
export interface TextChange {
  range?: Range;
  text: string;
}

/** The span of the old text that was replaced, and by how much the text grew. */
export interface Damage extends Span {
  growth: number;
}

/** More changes than this, as from a formatter, are cheaper as one. */
const MAX_SEPARATE_CHANGES = 32;

/** Makes an editor's changes, and tells of each as soon as the buffer has it. */
export function applyTextChanges(
  buffer: TextBuffer,
  changes: readonly TextChange[],
  onDamage: (damage: Damage) => void,
): void {
  for (const { range, text } of changes.length > MAX_SEPARATE_CHANGES ? asOneChange(buffer, changes) : changes) {
    const span = range ? buffer.spanOf(range) : { start: 0, end: buffer.length };
    buffer.replace(span, text);
    onDamage({ ...span, growth: text.length - (span.end - span.start) });
  }
}

/** Editors send a batch from the end of the file to its start, so that each range holds for the text before any. */
function asOneChange(buffer: TextBuffer, changes: readonly TextChange[]): readonly TextChange[] {
  const isBefore = (a: Position, b: Position): boolean =>
    a.line < b.line || (a.line === b.line && a.character <= b.character);
  if (
    !changes.every(
      ({ range }, index) => range && (index === 0 || isBefore(range.end, changes[index - 1]!.range!.start)),
    )
  )
    return changes;
  const { text } = buffer;
  const parts: string[] = [];
  let start: number | undefined;
  for (const change of changes) {
    const span = buffer.spanOf(change.range!);
    parts.push(text.slice(span.end, start ?? span.end), change.text);
    start = span.start;
  }
  return [
    { range: { start: changes.at(-1)!.range!.start, end: changes[0]!.range!.end }, text: parts.reverse().join('') },
  ];
}
