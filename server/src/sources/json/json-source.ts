import type { CatalogEdit } from '../../model/catalog-edit.ts';
import type { Entry } from '../../model/entry.ts';
import { pathAsWritten, showsKey, type Problems, type Spot, type SyntaxFault } from '../../model/problem.ts';
import type { ToolList } from '../../model/tool-list.ts';
import { TOO_DEEP } from '../../shared/files.ts';
import type { Json, Path } from '../../shared/json.ts';
import { memoize, memoizeLast } from '../../shared/memo.ts';
import { unlessObstructed, type Refusal } from '../../shared/refusal.ts';
import { shiftSpan, type Span } from '../../shared/span.ts';
import type { TextBuffer } from '../../text/buffer.ts';
import type { Damage } from '../../text/changes.ts';
import type { TextEdit } from '../../text/edits.ts';
import { EntryPool } from '../data/entry-pool.ts';
import type { Cursor, Outer, Source } from '../source.ts';
import { findCursor } from './cursor.ts';
import { findDuplicateKeys } from './duplicate-keys.ts';
import { toTextEdits } from './edit/to-text-edits.ts';
import type { Frame } from './frame.ts';
import { Reading } from './reading.ts';
import { seatOf } from './seats.ts';
import { Skeleton } from './skeleton.ts';
import { faultInFrame, findSyntaxErrors } from './syntax-errors.ts';
import { spanToShow, Tree } from './tree.ts';

/** JSON with comments, and JSON Lines. An edit inside an entry reads that entry again and nothing else. */
export class JsonSource implements Source {
  readonly sharesText = false;
  readonly problems: Problems;
  readonly #skeleton: Skeleton;
  readonly #filePath: string;
  readonly #pool = new EntryPool();
  #latest: Reading | undefined;
  /** An entry's findings are placed one after the other. */
  readonly #treeOf = memoizeLast((reading: Reading, entry: Entry) => Tree.ofValue(reading.textOf(entry)));
  readonly #outerOf = memoizeLast((frame: Frame) => toOuter(frame, this.#skeleton));

  constructor(buffer: TextBuffer, filePath: string) {
    this.#skeleton = new Skeleton(buffer, filePath);
    this.#filePath = filePath;
    this.problems = {
      syntaxErrors: () => findSyntaxErrors(this.#skeleton, filePath.endsWith('.jsonc')),
      duplicateKeys: () => findDuplicateKeys(this.#skeleton, this.#reading),
      unreadTools: () => this.#reading.unreadTools,
    };
  }

  get #reading(): Reading {
    return (this.#latest ??= new Reading(this.#skeleton, this.#filePath, this.#pool));
  }

  get lists(): readonly ToolList[] {
    return this.#reading.lists;
  }

  get outer(): Outer {
    return this.#outerOf(this.#skeleton.frame);
  }

  get excess(): string | undefined {
    const { frame, lists } = this.#skeleton;
    return frame.tooDeep || lists.some((list) => list.isTooDeep) ? TOO_DEEP : undefined;
  }

  repair(damage: Damage): void {
    this.#skeleton.repair(damage);
    this.#latest = undefined;
  }

  locate(spot: Spot): Span {
    const { entry, anchor } = spot;
    if (!entry) return this.#locateInFrame(spot);

    const { key, value } = this.#reading.whereIs(entry);
    if (key && showsKey(spot)) return key;
    const seat = seatOf(entry);
    const known = seat && (seat.spans ??= new Map<string, Span>());
    const name = nameOfSpot(spot);
    const span = known?.get(name) ?? spanToShow(this.#treeOf(this.#reading, entry), pathAsWritten(spot), anchor);
    known?.set(name, span);
    return shiftSpan(span, value.start);
  }

  extentOf(entry: Entry): Span {
    const { key, value } = this.#reading.whereIs(entry);
    return { start: (key ?? value).start, end: value.end };
  }

  pathOf(entry: Entry): Path {
    return this.#reading.pathOf(entry);
  }

  edit(edits: readonly CatalogEdit[]): TextEdit[] | Refusal {
    return unlessObstructed(() => toTextEdits(this.#skeleton, this.#reading, edits));
  }

  cursorAt(offset: number): Cursor | undefined {
    return findCursor(this.#skeleton, this.#reading, offset);
  }

  #locateInFrame(spot: Spot): Span {
    const { lists, frame } = this.#skeleton;
    const first = lists[0]?.place;
    if (first?.layout === 'lines') return { start: first.start, end: first.start + 1 };
    const { tree, path } = frame.follow(spot.path);
    return this.#skeleton.spanFromFrame(spanToShow(tree, path, spot.anchor));
  }
}

/** The same findings are placed again after every edit. */
const nameOfSpot = memoize((spot: Spot): string => JSON.stringify([spot.anchor, pathAsWritten(spot)]));

function toOuter(frame: Frame, skeleton: Skeleton): Outer {
  return {
    value: frame.value,
    unknown: [],
    get draft(): Json {
      return frame.draft;
    },
    get fault(): SyntaxFault | undefined {
      return faultInFrame(skeleton);
    },
  };
}
