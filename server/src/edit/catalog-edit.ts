import { ANTHROPIC, toSourcePath } from '../catalog/dialect.ts';
import { asString } from '../catalog/json.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { Tree } from '../catalog/tree.ts';
import type { JsonObject } from '../protocol.ts';
import { changeText, type Change } from './change.ts';
import { insertMembers } from './members.ts';
import { render, styleOf, type Style } from './style.ts';
import { shiftEdits, sortEdits, type TextEdit } from './text-edit.ts';

export type CatalogEdit =
  /** Paths lead into the entry in its Anthropic form, unless `asWritten` is set. */
  | { entry: number; changes: readonly Change[]; asWritten?: boolean }
  /** Paths lead from the root of the file. */
  | { file: readonly Change[] }
  | { add: readonly JsonObject[]; at: 'first' | 'last' };

/** Edits to the same entry are applied in turn; all others must not touch each other. */
export function toTextEdits(source: SourceFile, edits: readonly CatalogEdit[]): TextEdit[] {
  const style = styleOf(source.buffer.slice(0, 8192));
  const byEntry = new Map<number, Change[]>();
  const result: TextEdit[][] = [];
  for (const edit of edits) {
    if ('file' in edit) result.push(changeText(source.buffer.text, edit.file, style).edits);
    else if ('add' in edit) result.push(addEntries(source, edit.add, edit.at, style));
    else {
      const dialect = (!edit.asWritten && source.entries[edit.entry]!.dialect) || ANTHROPIC;
      const changes = edit.changes.map((change) => ({ ...change, path: toSourcePath(change.path, dialect) }));
      byEntry.set(edit.entry, [...(byEntry.get(edit.entry) ?? []), ...changes]);
    }
  }
  for (const [index, changes] of byEntry) {
    result.push(
      shiftEdits(changeText(source.entryText(index), changes, style).edits, source.list!.valueSpan(index).start),
    );
  }
  return sortEdits(result.flat());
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
