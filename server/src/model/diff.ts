import { isObject, own, toPointer, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { pairOff } from '../shared/pair-off.ts';
import type { Catalog } from './catalog.ts';
import { isTool, labelOf, type Entry } from './entry.ts';

export interface ChangedTool {
  name: string;
  /** Into the tool's Anthropic form. */
  pointers: string[];
}

export interface ToolsDiff {
  added: string[];
  removed: string[];
  changed: ChangedTool[];
}

interface Tool {
  name: string;
  entry: Entry;
  hasFlag: boolean;
}

/** Tools are known by name, wherever they stand. Of several with one name, those that are alike pair off first. */
export function diffTools(before: readonly Catalog[], after: readonly Catalog[]): ToolsDiff {
  const { pairs, gone, come } = pairOff(toolsOf(before), toolsOf(after), [
    ({ entry }) => JSON.stringify([entry.tool, entry.loading]),
    ({ name }) => name,
  ]);
  const changes = pairs.flatMap(([old, now]) => pointersBetween(old, now).map((pointer) => ({ ...now, pointer })));
  return {
    added: [...new Set(come.map(({ name }) => name))],
    removed: [...new Set(gone.map(({ name }) => name))],
    changed: Array.from(
      Map.groupBy(changes, ({ name }) => name),
      ([name, ofTool]) => ({ name, pointers: [...new Set(ofTool.map(({ pointer }) => pointer))] }),
    ),
  };
}

function toolsOf(catalogs: readonly Catalog[]): Tool[] {
  return catalogs.flatMap((catalog) =>
    catalog.entries
      .filter(isTool)
      .map((entry) => ({ name: labelOf(entry), entry, hasFlag: catalog.hasFlagFor(entry) })),
  );
}

/** Each dialect has its own way to say that a tool is deferred, and some have none. */
function pointersBetween(old: Tool, now: Tool): string[] {
  const comparable = ({ entry: { tool, loading } }: Tool): JsonObject => ({
    ...tool,
    defer_loading: old.hasFlag && now.hasFlag && loading === 'deferred',
  });
  return differences(comparable(old), comparable(now), []).map(toPointer);
}

/** The order of keys does not count. A list of plain values, or one whose length differs, has changed as a whole. */
function differences(old: Json | undefined, now: Json | undefined, path: Path): Path[] {
  if (isObject(old) && isObject(now))
    return [...new Set([...Object.keys(now), ...Object.keys(old)])].flatMap((key) =>
      differences(own(old, key), own(now, key), [...path, key]),
    );
  if (!Array.isArray(old) || !Array.isArray(now) || old.length !== now.length) return Object.is(old, now) ? [] : [path];
  const inItems = now.flatMap((item, index) => differences(old[index], item, [...path, index]));
  return inItems.length === 0 || now.some(isObject) ? inItems : [path];
}
