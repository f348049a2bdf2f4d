import { builtInType, type BuiltInType } from '../api/tool-types.ts';
import type { JsonObject } from '../protocol.ts';
import { ANTHROPIC, dialectOf, toAnthropic, toSourcePath, type Dialect } from './dialect.ts';
import { asObject, asString, isObject, type Path } from './json.ts';
import { loadingOf, type Loading } from './loading.ts';
import type { Slot } from './slot.ts';

/**
 * `unknown` has a `type` that is not in the API's list, `other` is no tool at all, and `broken` is half typed.
 */
export type EntryKind = 'custom' | 'built-in' | 'toolset' | 'unknown' | 'other' | 'broken';

/** A member of the list, with the summary that catalog-wide rules read. An edit replaces it; nothing changes it. */
export interface Entry {
  slot: Slot;
  kind: EntryKind;
  /** Absent when the entry alone does not show it. */
  dialect: Dialect | undefined;
  /** The entry in the Anthropic dialect. Empty for the kinds `other` and `broken`. */
  tool: JsonObject;
  name: string | undefined;
  description: string | undefined;
  builtIn: BuiltInType | undefined;
  loading: Loading;
  hasBreakpoint: boolean;
  isStrict: boolean;
  hasCallers: boolean;
}

export function toEntry(slot: Slot): Entry {
  const written = asObject(slot.value);
  const dialect = written && dialectOf(written);
  const isTool = written !== undefined && (dialect !== undefined || !isBystander(written, slot.key !== undefined));
  let tool = isTool ? toAnthropic(written, dialect ?? ANTHROPIC) : {};
  const builtIn = builtInType(tool.type);
  if (isTool && slot.key !== undefined && tool.name === undefined && !builtIn) tool = { name: slot.key, ...tool };
  return {
    slot,
    kind: isTool ? kindOf(tool, builtIn) : slot.value === undefined ? 'broken' : 'other',
    dialect,
    tool,
    name: asString(tool.name),
    description: asString(tool.description),
    builtIn,
    loading: loadingOf(tool, builtIn),
    hasBreakpoint: isObject(tool.cache_control),
    isStrict: tool.strict === true,
    hasCallers: tool.allowed_callers !== undefined,
  };
}

/** A map can hold a version beside its tools, a Converse list its cache points, and any list a note. */
function isBystander(written: JsonObject, inMap: boolean): boolean {
  if (inMap) return !('description' in written);
  const keys = Object.keys(written);
  const isNote = keys.length > 0 && keys.every((key) => /^(\/\/|[_$]*comment)/i.test(key));
  return isNote || 'cachePoint' in written || 'systemTool' in written;
}

function kindOf(tool: JsonObject, builtIn: BuiltInType | undefined): EntryKind {
  if (builtIn) return builtIn.name === undefined ? 'toolset' : 'built-in';
  return tool.type === undefined || tool.type === null || tool.type === 'custom' ? 'custom' : 'unknown';
}

/** Where a path in the entry's Anthropic form lies in the entry as it is written. */
export function writtenPath({ slot, dialect }: Entry, path: Path): Path {
  return dialect ? toSourcePath(path, asObject(slot.value)!, dialect) : path;
}

/** What people call the entry. A toolset has no name, so its server or its type stands in. */
export function labelOf({ tool }: Pick<Entry, 'tool'>): string {
  return asString(tool.name) ?? asString(tool.mcp_server_name) ?? asString(tool.type) ?? 'unnamed tool';
}

export function isTool(entry: Entry): boolean {
  return entry.kind !== 'other' && entry.kind !== 'broken';
}
