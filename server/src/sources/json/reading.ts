import type { Entry } from '../../model/entry.ts';
import { pathInList, type ToolList } from '../../model/tool-list.ts';
import { startsWith, toPointer, valueAt, type Path } from '../../shared/json.ts';
import { memoize, memoizeLast } from '../../shared/memo.ts';
import { shiftSpan, type Span } from '../../shared/span.ts';
import { belongsToAgent } from '../data/agents.ts';
import type { EntryPool } from '../data/entry-pool.ts';
import { ListFinder, type FoundList } from '../data/find-lists.ts';
import { dialectOfPlace } from '../data/places.ts';
import type { Frame } from './frame.ts';
import { stringEnd } from './scanner.ts';
import { entriesIn, seatOf } from './seats.ts';
import type { Skeleton } from './skeleton.ts';
import type { SlotList } from './slot-list.ts';
import { Tree } from './tree.ts';

/** Where an entry stands that has no slot of its own: inside the entry of a group, or else in the frame. */
interface Address {
  group: Entry | undefined;
  /** From the root of the file. */
  path: Path;
}

interface Written {
  /** Its key, in a map. */
  key: Span | undefined;
  value: Span;
}

const listsInFrame = memoize((frame: Frame) =>
  memoizeLast((filePath: string) =>
    new ListFinder(filePath).inDocuments(frame.value === undefined ? [] : frame.values),
  ),
);

/** The lists of one version of a JSON text, and where each entry is written. */
export class Reading {
  readonly lists: readonly ToolList[];
  readonly unreadTools: readonly Path[];
  readonly #skeleton: Skeleton;
  readonly #addresses = new Map<Entry, Address>();
  readonly #slotted = new Map<SlotList, ToolList>();
  readonly #groupTree = memoize((group: Entry) => Tree.ofValue(this.textOf(group)));

  constructor(skeleton: Skeleton, filePath: string, pool: EntryPool) {
    const { frame } = skeleton;
    this.#skeleton = skeleton;
    const nested: (FoundList & { group?: Entry })[] = [];
    const unreadTools: Path[] = [];
    for (const slotList of skeleton.lists) {
      const list = toToolList(slotList, frame, filePath);
      this.#slotted.set(slotList, list);
      list.entries.forEach((group, index) => {
        if (group.kind !== 'other') return;
        const found = new ListFinder(filePath).inGroup(group.written, pathInList(list, group, index));
        for (const inner of found.lists) nested.push({ ...inner, group });
        for (const path of found.unreadTools) unreadTools.push(path);
      });
    }

    const inFrame = listsInFrame(frame)(filePath);
    const unslotted: typeof nested = [...nested, ...withoutSlotted(inFrame.lists, skeleton.lists)];
    const pooled = pool.toLists(unslotted);
    for (const [position, list] of pooled.entries()) {
      const { group } = unslotted[position]!;
      list.entries.forEach((entry, index) =>
        this.#addresses.set(entry, { group, path: pathInList(list, entry, index) }),
      );
    }
    this.lists = [...this.#slotted.values(), ...pooled].filter((list) => !belongsToAgent(list, frame.value));
    this.unreadTools = [...unreadTools, ...inFrame.unreadTools];
  }

  entriesOf(list: SlotList): readonly Entry[] {
    return this.#slotted.get(list)!.entries;
  }

  pathOf(entry: Entry): Path {
    const seat = seatOf(entry);
    return seat ? pathInList(this.#slotted.get(seat.list)!, entry, seat.index) : this.#addresses.get(entry)!.path;
  }

  whereIs(entry: Entry): Written {
    const seat = seatOf(entry);
    if (seat) {
      const value = seat.list.valueSpan(seat.index);
      if (entry.key === undefined) return { key: undefined, value };
      const { start } = seat.list.memberSpan(seat.index);
      return { key: { start, end: start + stringEnd(this.#skeleton.buffer.slice(start, value.start), 0) }, value };
    }
    const { group, path } = this.#addresses.get(entry)!;
    const inFrame = group ? undefined : this.#skeleton.frame.follow(path);
    const node = inFrame
      ? inFrame.tree.find(inFrame.path)!
      : this.#groupTree(group!).find(path.slice(this.pathOf(group!).length))!;
    const toFile = (span: Span): Span =>
      group ? shiftSpan(span, this.whereIs(group).value.start) : this.#skeleton.spanFromFrame(span);
    return { key: node.keySpan && toFile(node.keySpan), value: toFile(node) };
  }

  textOf(entry: Entry): string {
    const { start, end } = this.whereIs(entry).value;
    return this.#skeleton.buffer.slice(start, end);
  }
}

/** In the frame, a list that has slots is empty, and so does not keep the object around it from passing for a map. */
function withoutSlotted(found: readonly FoundList[], slotted: readonly SlotList[]): FoundList[] {
  const taken = new Set(found.length === 0 ? [] : slotted.map(({ place }) => toPointer(place.path)));
  const holdsSlotted = (path: Path): boolean => slotted.some(({ place }) => startsWith(place.path, path));
  return found.filter(({ path, layout }) => (layout === 'map' ? !holdsSlotted(path) : !taken.has(toPointer(path))));
}

function toToolList(list: SlotList, frame: Frame, filePath: string): ToolList {
  const { path, layout } = list.place;
  const dialect = dialectOfPlace(path, valueAt(frame.draft, path.slice(0, -1)), filePath);
  const ofLines = list.slots.length === 1 ? 'single' : 'array';
  return { path, layout: layout === 'lines' ? ofLines : layout, dialect, entries: entriesIn(list, dialect) };
}
