// Removes tools from a catalog, but never what its author wrote.
import { isDeepStrictEqual } from 'node:util';
import { labelOf, type Entry } from '../../model/entry.ts';
import { applyEdits, sortEdits, type TextEdit } from '../../text/edits.ts';
import type { Document } from '../../workspace/document.ts';
import { whyIncomplete } from '../../workspace/unread.ts';
import type { LockedTool } from './lock.ts';
import { mergeTool } from './merge.ts';
import { withoutName } from './offers.ts';

export interface Pruning {
  edits: TextEdit[];
  /** By name, why a tool is not among those removed. */
  obstacles: Map<string, string>;
}

const COMMENT_MARKS = /\/\/|\/\*|#/g;
const SWITCHES = new Set<unknown>(['defer_loading', 'strict']);

/** A tool goes together with the separator before it or, at the head of its list, the one after it. */
export function planPruning(document: Document, gone: readonly LockedTool[]): Pruning {
  const { source, buffer } = document;
  const records = new Map(gone.map((record) => [record.name, record]));
  const obstacles = new Map<string, string>();
  const removed = new Set<Entry>();
  const edits: TextEdit[] = [];
  for (const { entries } of gone.length > 0 ? document.lists : []) {
    let isHead = true;
    for (const [index, entry] of entries.entries()) {
      const record = records.get(labelOf(entry));
      const neighbour: Entry | undefined = entries[isHead ? index + 1 : index - 1];
      if (record && neighbour) {
        const [own, other] = [source.extentOf(entry), source.extentOf(neighbour)];
        const span = isHead ? { start: own.start, end: other.start } : { start: other.end, end: own.end };
        const obstacle = whatIsTheAuthors(entry, record, buffer.slice(span.start, span.end));
        if (obstacle) obstacles.set(record.name, obstacle);
        else {
          removed.add(entry);
          edits.push({ ...span, text: '' });
        }
      } else if (record) obstacles.set(record.name, 'it is the last in its list');
      isHead &&= removed.has(entry);
    }
  }
  if (edits.length === 0 || leavesTheRest(document, sortEdits(edits), removed))
    return { edits: sortEdits(edits), obstacles };
  for (const entry of removed) obstacles.set(labelOf(entry), 'other tools rest on the text that would go');
  return { edits: [], obstacles };
}

function whatIsTheAuthors({ tool, written }: Entry, { imported }: LockedTool, text: string): string | undefined {
  const edit = mergeTool(imported, withoutName(tool), imported).find(
    ({ path, ours }) => ours !== undefined && !SWITCHES.has(path[0]),
  );
  if (edit) return `its ${JSON.stringify(edit.path[0])} holds changes of yours`;
  const countMarks = (each: string): number => each.match(COMMENT_MARKS)?.length ?? 0;
  return countMarks(text) > countMarks(JSON.stringify(written)) ? 'there is a comment in it or beside it' : undefined;
}

/** In YAML, another tool may name an anchor in the text that goes. */
function leavesTheRest(document: Document, edits: readonly TextEdit[], removed: ReadonlySet<Entry>): boolean {
  const result = document.withText(applyEdits(document.buffer.text, edits));
  return (
    !whyIncomplete(result) &&
    isDeepStrictEqual(
      result.entries.map(({ written }) => written),
      document.entries.filter((entry) => !removed.has(entry)).map(({ written }) => written),
    )
  );
}
