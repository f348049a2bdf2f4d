import { writtenPath, type Entry } from '../catalog/entry.ts';
import { asString, type Path } from '../catalog/json.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { Tree } from '../catalog/tree.ts';
import type { JsonObject, Refusal } from '../protocol.ts';
import { changeText, clip, type Change, type Step } from './change.ts';
import { insertMembers } from './members.ts';
import { render, styleOf, type Style } from './style.ts';
import { shiftEdits, sortEdits, type TextEdit } from './text-edit.ts';

export type CatalogEdit =
  /** Paths lead into the entry in its Anthropic form, unless `asWritten` is set. */
  | { entry: number; changes: readonly Change[]; asWritten?: boolean }
  /** Takes the value at a path from one entry to another, as it is written. */
  | { move: Path; from: number; to: number }
  /** Paths lead from the root of the file. */
  | { file: readonly Change[] }
  | { add: readonly JsonObject[]; at: 'first' | 'last' };

/** Edits to the same entry are applied in turn; all others must not touch each other. */
export function toTextEdits(source: SourceFile, edits: readonly CatalogEdit[]): TextEdit[] | Refusal {
  const { entries, buffer } = source;
  const style = styleOf(buffer.slice(0, 8192));
  // The steps without an index are the file's.
  const stepsByEntry = new Map<number | undefined, Step[]>();
  const plan = (index: number | undefined, steps: readonly Step[]): unknown =>
    stepsByEntry.set(index, [...(stepsByEntry.get(index) ?? []), ...steps]);
  const result: TextEdit[][] = [];

  for (const edit of edits) {
    if ('add' in edit) result.push(addEntries(source, edit.add, edit.at, style));
    else if ('file' in edit) plan(undefined, edit.file);
    else if ('move' in edit) {
      const from = writtenPath(entries[edit.from]!, edit.move);
      const clipping = clip(source.entryText(edit.from), from)!;
      plan(edit.from, [{ op: 'cut', path: from }]);
      plan(edit.to, [{ op: 'paste', path: writtenPath(entries[edit.to]!, edit.move), clipping }]);
    } else {
      const entry = entries[edit.entry]!;
      plan(edit.entry, edit.asWritten ? edit.changes : edit.changes.map((change) => asWritten(entry, change)));
    }
  }
  for (const [index, steps] of stepsByEntry) {
    const draft = changeText(index === undefined ? buffer.text : source.entryText(index), steps, style);
    if ('refused' in draft) return draft;
    result.push(shiftEdits(draft.edits, index === undefined ? 0 : source.list!.valueSpan(index).start));
  }
  return sortEdits(result.flat());
}

function asWritten(entry: Entry, change: Change): Change {
  const path = writtenPath(entry, change.path);
  if (change.op === 'move') return { ...change, path, from: writtenPath(entry, change.from) };
  if (change.op !== 'extend') return { ...change, path };
  const parts = change.parts.map((part) => (typeof part === 'string' ? part : writtenPath(entry, part)));
  return { ...change, path, parts };
}

function addEntries(source: SourceFile, tools: readonly JsonObject[], at: 'first' | 'last', style: Style): TextEdit[] {
  const { list } = source;
  if (!list || tools.length === 0) return [];
  if (list.place.layout === 'lines') {
    const lines = tools.map((tool) => render(tool, style)).join(style.eol);
    const offset = at === 'first' ? list.place.start : list.slotStart(list.entries.length);
    return [{ start: offset, end: offset, text: at === 'first' ? lines + style.eol : style.eol + lines }];
  }
  const tree = new Tree(source.buffer.text);
  const parent = tree.find(list.place.path);
  if (!parent) return [];
  const members = tools.map((tool) => ({
    key: list.place.layout === 'map' ? asString(tool.name) : undefined,
    value: tool,
  }));
  return insertMembers(tree, parent, at === 'last' ? tree.children(parent).at(-1) : undefined, members, style);
}
