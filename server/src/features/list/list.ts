import { isTool, labelOf, type Entry } from '../../model/entry.ts';
import type { Loading } from '../../model/loading.ts';
import { isHiddenUntilFound } from '../../search/reach.ts';
import { toPointer, type JsonObject } from '../../shared/json.ts';
import type { Document } from '../../workspace/document.ts';

/** A tool as it was read, in the Anthropic form. */
export interface ListedTool {
  entry: Entry;
  tool: JsonObject;
  label: string;
  /** Absent in a format that has no flags. */
  loading: Loading | undefined;
  /** It is checked as deferred although `tool` does not say so, as an MCP server's tool is. */
  assumedDeferred: true | undefined;
  /** Of the file that shows it. */
  path: string;
  /** Counted from 1. */
  line: number;
  pointer: string;
  /** JSON Pointers to the parts of `tool` that its source cannot tell. */
  unknown: string[];
}

/** For settings, the tools of the programs that they name. */
export function listTools(document: Document): ListedTool[] {
  const { source } = document.isSettings ? document.home : document;
  const entries = document.isSettings ? (document.home.gathering?.source.listed ?? []) : document.entries;
  return entries.filter(isTool).map((entry) => {
    const extent = source.extentOf(entry);
    const { path, buffer } = document.fileOf(extent);
    const catalog = document.catalogHolding(entry);
    return {
      entry,
      tool: entry.tool,
      label: labelOf(entry),
      loading: catalog.hasFlagFor(entry) ? entry.loading : undefined,
      assumedDeferred: (entry.tool.defer_loading !== true && isHiddenUntilFound(catalog, entry)) || undefined,
      path,
      line: buffer.positionAt(extent.start).line + 1,
      pointer: toPointer(source.pathOf(entry)),
      unknown: entry.unknown.map(toPointer),
    };
  });
}
