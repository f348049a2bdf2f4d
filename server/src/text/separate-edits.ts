import { firstIndexWhere } from '../shared/sorted.ts';
import type { TextEdit } from './edits.ts';

/** A sorted set of edits that neither overlap nor touch. */
export class SeparateEdits {
  readonly edits: TextEdit[] = [];

  /** Whether there is room for all. */
  admits(edits: readonly TextEdit[]): boolean {
    return edits.every(({ start, end }) => (this.edits[this.#countStartingBy(end) - 1]?.end ?? -1) < start);
  }

  add(edits: readonly TextEdit[]): this {
    for (const edit of edits) this.edits.splice(this.#countStartingBy(edit.start), 0, edit);
    return this;
  }

  #countStartingBy(offset: number): number {
    return firstIndexWhere(this.edits.length, (index) => this.edits[index]!.start > offset);
  }
}
