import type { Path } from '../shared/json.ts';
import type { Dialect } from './dialect.ts';
import type { Entry } from './entry.ts';

/** `single` is one tool alone, and `none` a request whose `tools` is missing or no list. */
export type Layout = 'array' | 'map' | 'single' | 'none';

export interface ToolList {
  /** From the root of its file. */
  path: Path;
  layout: Layout;
  /** The dialect that its place shows, as in a manifest. */
  dialect: Dialect | undefined;
  entries: readonly Entry[];
}

export function entriesOf(lists: readonly ToolList[]): readonly Entry[] {
  if (lists.length === 1) return lists[0]!.entries;
  // This runs after every edit, and `flatMap` is slow.
  const all: Entry[] = [];
  for (const { entries } of lists) for (const entry of entries) all.push(entry);
  return all;
}

/** From the root of the list's file. */
export function pathInList({ path, layout }: Pick<ToolList, 'path' | 'layout'>, { key }: Entry, index: number): Path {
  return layout === 'single' ? path : [...path, key ?? index];
}
