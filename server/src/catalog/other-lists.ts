import type { Json } from '../protocol.ts';
import { isSurelyTool } from './dialect.ts';
import type { Frame } from './frame.ts';
import { isObject, type Path } from './json.ts';
import { mayWrapTools, MAX_WRAPPER_DEPTH, SAMPLED_ENTRIES } from './locator.ts';
import { memoize } from './memo.ts';

/** The lists of tools that are left in a frame. A file is one catalog, so these are not read. */
export const otherListsIn = memoize((frame: Frame): Path[] => listsIn(frame.value, []));

function listsIn(value: Json | undefined, path: Path): Path[] {
  if (Array.isArray(value))
    return value.slice(0, SAMPLED_ENTRIES).some((item) => isSurelyTool(item, false)) ? [path] : [];
  if (!isObject(value) || path.length > MAX_WRAPPER_DEPTH) return [];
  return Object.keys(value)
    .filter(mayWrapTools)
    .flatMap((key) => listsIn(value[key], [...path, key]));
}
