import { isTool, labelOf } from '../../model/entry.ts';
import type { Loading } from '../../model/loading.ts';
import { toPointer, type JsonObject } from '../../shared/json.ts';
import type { Document } from '../../workspace/document.ts';

/** A tool as it was read, in the Anthropic form. */
export interface ListedTool {
  tool: JsonObject;
  label: string;
  /** Absent in a format that has no flags. */
  loading: Loading | undefined;
  /** Counted from 1. */
  line: number;
  pointer: string;
  /** JSON Pointers to the parts of `tool` that its source cannot tell. */
  unknown: string[];
}

export function listTools(document: Document): ListedTool[] {
  const { entries, source, buffer } = document;
  return entries.filter(isTool).map((entry) => ({
    tool: entry.tool,
    label: labelOf(entry),
    loading: document.catalogHolding(entry).hasFlagFor(entry) ? entry.loading : undefined,
    line: buffer.positionAt(source.extentOf(entry).start).line + 1,
    pointer: toPointer(source.pathOf(entry)),
    unknown: entry.unknown.map(toPointer),
  }));
}
