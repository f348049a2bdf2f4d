import { countUpTo } from '../catalog/text-buffer.ts';
import { composeEdits, Draft, type TextEdit } from '../edit/text-edit.ts';
import type { Fix } from '../rules/rule.ts';
import type { Found } from './checker.ts';
import type { Document } from './document.ts';
import { editFor } from './fixes.ts';

export interface Fixed {
  /** Against the document's text. */
  edits: TextEdit[];
  /** The document with the edits made. */
  result: Document;
  applied: { rule: string; entry: number | undefined; title: string; message: string }[];
}

/** A fix can wait for a neighbour that touches the same text, or reveal the next fault. */
const MAX_PASSES = 25;
const MAX_TRIED_SUSPECTS = 8;

/**
 * Applies fixes until none is left. Mending one slip can switch on a feature that the API then refuses, as
 * `deferLoading` does on the last loaded tool; safe fixes that would do so are left for the author.
 */
export function fixAll(document: Document, grade: 'safe' | 'all' = 'safe'): Fixed {
  const held = new Set<number | undefined>();
  for (;;) {
    const fixed = fixRepeatedly(document, grade, held);
    const worse = grade === 'safe' ? placesOfNewErrors(document, fixed.result) : [];
    if (worse.length === 0)
      return held.size > 0 && fixed.applied.length > 0 ? followedBy(fixed, fixAll(fixed.result)) : fixed;
    const places = new Set(worse);
    const culprits = fixed.applied.filter(({ entry }) => places.has(entry));
    // A catalog-wide error may stand on another entry than the one whose fix caused it.
    const suspects = fixed.applied.filter(
      ({ entry }) => entry !== undefined && summaryOf(document, entry) !== summaryOf(fixed.result, entry),
    );
    const isSoleCause = ({ entry }: Fixed['applied'][number]): boolean =>
      placesOfNewErrors(document, fixRepeatedly(document, grade, new Set([...held, entry])).result).length === 0;
    const sole =
      culprits.length === 0 && suspects.length <= MAX_TRIED_SUSPECTS ? suspects.find(isSoleCause) : undefined;
    for (const { entry } of [culprits, sole ? [sole] : suspects, fixed.applied].find(({ length }) => length > 0)!)
      held.add(entry);
  }
}

/** What was held back may have become harmless. */
function followedBy(first: Fixed, second: Fixed): Fixed {
  return {
    edits: composeEdits(first.edits, second.edits, first.result.source.buffer.text),
    result: second.result,
    applied: [...first.applied, ...second.applied],
  };
}

export function safeFixFor({ judged: { rule, report } }: Found): Fix | undefined {
  // A slow rule's fix is tried out on the index, which is costly, and is never safe.
  const fix = rule.checkWithIndex ? undefined : report.fixes?.()[0];
  return fix?.safe ? fix : undefined;
}

function summaryOf({ source }: Document, index: number): string {
  const { name, kind, loading, isStrict, hasBreakpoint, hasCallers } = source.entries[index]!;
  return [name, kind, loading, isStrict, hasBreakpoint, hasCallers].join();
}

function placesOfNewErrors(before: Document, after: Document): (number | undefined)[] {
  if (before === after) return [];
  const errorsOf = ({ checker }: Document): Found[] =>
    checker.found().filter(({ judged }) => judged.severity === 'error');
  const keyOf = ({ judged, entry }: Found): string => `${judged.rule.id} ${entry}`;
  const known = new Set(errorsOf(before).map(keyOf));
  return errorsOf(after)
    .filter((found) => !known.has(keyOf(found)))
    .map(({ entry }) => entry);
}

function fixRepeatedly(document: Document, grade: 'safe' | 'all', held: ReadonlySet<number | undefined>): Fixed {
  const draft = new Draft(document.source.buffer.text);
  const applied: Fixed['applied'] = [];
  let result = document;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    if (grade === 'all') result.checker.settle();
    const taken = new TakenSpans();
    // Several findings can share one fix.
    const tried = new Set<Fix>();
    for (const found of result.checker.found()) {
      const { rule, report } = found.judged;
      if (held.has(found.entry)) continue;
      const fix = grade === 'safe' ? safeFixFor(found) : report.fixes?.()[0];
      if (!fix || tried.has(fix)) continue;
      tried.add(fix);
      const made = editFor(result, found, fix);
      if ('refused' in made || !taken.take(made.edits)) continue;
      applied.push({ rule: rule.id, entry: found.entry, title: fix.title, message: report.message });
    }
    if (taken.edits.length === 0) break;
    draft.apply(taken.edits);
    result = document.withText(draft.text);
    result.checker.omitted = document.checker.omitted;
  }
  return { edits: draft.edits, result, applied };
}

/** Edits that neither overlap nor touch. */
class TakenSpans {
  readonly edits: TextEdit[] = [];
  readonly #starts: number[] = [];

  take(edits: readonly TextEdit[]): boolean {
    const clashes = ({ start, end }: TextEdit): boolean =>
      (this.edits[countUpTo(this.#starts, end) - 1]?.end ?? -1) >= start;
    if (edits.length === 0 || edits.some(clashes)) return false;
    for (const edit of edits) {
      const index = countUpTo(this.#starts, edit.start);
      this.edits.splice(index, 0, edit);
      this.#starts.splice(index, 0, edit.start);
    }
    return true;
  }
}
