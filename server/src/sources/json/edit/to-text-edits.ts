import { changesAsWritten, type Addition, type CatalogEdit } from '../../../model/catalog-edit.ts';
import { mapPaths, type Change } from '../../../model/change.ts';
import { writtenPath, type Entry } from '../../../model/entry.ts';
import { asString, startsWith } from '../../../shared/json.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { shiftSpan, type Span } from '../../../shared/span.ts';
import { shiftEdits, sortEdits, type TextEdit } from '../../../text/edits.ts';
import type { Reading } from '../reading.ts';
import { scanValue } from '../scanner.ts';
import type { Skeleton } from '../skeleton.ts';
import { Tree } from '../tree.ts';
import { changeItemByItem, changeText, clip, type Step } from './change-text.ts';
import { insertMembers } from './members.ts';
import { render, styleOf, type Style } from './style.ts';

/** Throws an `Obstacle` if a change would overwrite what is in its way. */
export function toTextEdits(skeleton: Skeleton, reading: Reading, edits: readonly CatalogEdit[]): TextEdit[] {
  const style = styleOf(skeleton.buffer.slice(0, 8192));
  const stepsByEntry = new Map<Entry, Step[]>();
  const plan = (entry: Entry, steps: readonly Step[]): unknown =>
    stepsByEntry.set(entry, [...(stepsByEntry.get(entry) ?? []), ...steps]);
  const result: TextEdit[][] = [];

  for (const edit of edits) {
    if ('add' in edit) result.push(addEntries(skeleton, edit, style));
    else if ('move' in edit) {
      const from = writtenPath(edit.from, edit.move);
      const clipping = clip(reading.textOf(edit.from), from)!;
      plan(edit.from, [{ op: 'cut', path: from }]);
      plan(edit.to, [{ op: 'paste', path: writtenPath(edit.to, edit.move), clipping }]);
    } else if ('entry' in edit) {
      plan(edit.entry, changesAsWritten(edit));
      if (edit.key !== undefined)
        result.push([{ ...reading.whereIs(edit.entry).key!, text: JSON.stringify(edit.key) }]);
    }
  }
  for (const [entry, steps] of stepsByEntry)
    result.push(shiftEdits(changeText(reading.textOf(entry), steps, style).edits, reading.whereIs(entry).value.start));

  const fileChanges = edits.flatMap((edit) => ('file' in edit ? edit.file : []));
  for (const [document, changes] of Map.groupBy(fileChanges, ({ path }) => skeleton.frame.follow(path).tree))
    result.push(changeDocument(skeleton, document.root, changes, style));
  return sortEdits(result.flat());
}

/** In the frame's text where it can be, which is short and has no half-typed entry. */
function changeDocument(skeleton: Skeleton, inFrame: Span, changes: readonly Change[], style: Style): TextEdit[] {
  const { frame, lists, buffer } = skeleton;
  if (frame.value === undefined) throw new Obstacle('It is not valid JSON.');
  const steps = changes.map((change) => mapPaths(change, (path) => frame.follow(path).path));
  const touched = lists.filter(({ place }) =>
    changes.some(({ path }) => startsWith(path, place.path) || startsWith(place.path, path)),
  );
  if (touched.length === 0) {
    const edits = changeItemByItem(frame.text.slice(inFrame.start, inFrame.end), steps, style);
    return edits.map((edit) => ({ ...skeleton.spanFromFrame(shiftSpan(edit, inFrame.start)), text: edit.text }));
  }
  const { start, end } = skeleton.spanFromFrame(inFrame);
  const text = buffer.slice(start, end);
  if (scanValue(text, 0).status !== 'ok') throw new Obstacle('It is not valid JSON.');
  return shiftEdits(changeItemByItem(text, steps, style), start);
}

function addEntries(skeleton: Skeleton, { add: tools, list, at }: Addition, style: Style): TextEdit[] {
  if (tools.length === 0) return [];
  const [first] = skeleton.lists;
  if (first?.place.layout === 'lines') {
    const lines = tools.map((tool) => render(tool, style)).join(style.eol);
    const offset = first.slotStart(at === 'first' ? 0 : first.slots.length);
    return [{ start: offset, end: offset, text: at === 'first' ? lines + style.eol : style.eol + lines }];
  }
  const document = skeleton.frame.follow(list.path);
  const tree = new Tree(skeleton.buffer.text, skeleton.fromFrame(document.tree.root.start));
  const parent = tree.find(document.path);
  if (!parent || !tree.isContainer(parent)) throw new Obstacle('It has no list to add to.');
  const members = tools.map((tool) => ({ key: list.layout === 'map' ? asString(tool.name) : undefined, value: tool }));
  return insertMembers(tree, parent, at === 'last' ? tree.children(parent).at(-1) : undefined, members, style);
}
