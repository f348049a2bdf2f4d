import { firstIndexWhere } from '../shared/sorted.ts';
import type { TextEdit } from './edits.ts';

/** A sorted set of edits that neither overlap nor touch. */
export class SeparateEdits {
  readonly edits: TextEdit[] = [];

  /** Returns whether there were any, and room for all. */
  addAllOrNone(edits: readonly TextEdit[]): boolean {
    const clashes = ({ start, end }: TextEdit): boolean =>
      (this.edits[this.#countStartingBy(end) - 1]?.end ?? -1) >= start;
    if (edits.length === 0 || edits.some(clashes)) return false;
    for (const edit of edits) this.edits.splice(this.#countStartingBy(edit.start), 0, edit);
    return true;
  }

  #countStartingBy(offset: number): number {
    return firstIndexWhere(this.edits.length, (index) => this.edits[index]!.start > offset);
  }
}
