import { builtInType, type BuiltInType } from '../api/tool-types.ts';
import {
  asObject,
  asString,
  isObject,
  startsWith,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../shared/json.ts';
import { quote } from '../shared/prose.ts';
import { ANTHROPIC, dialectOf, SERVED, toAnthropic, toSourcePath, toToolPath, type Dialect } from './dialect.ts';
import { loadingOf, loadingOfServed, type Loading } from './loading.ts';

/**
 * `unknown` has a `type` that is not in the API's list, `other` is no tool at all, and `broken` is half typed.
 */
export type EntryKind = 'custom' | 'built-in' | 'toolset' | 'unknown' | 'other' | 'broken';

/** An item of a list, or a member of a map, as its source has read it. */
export interface WrittenEntry {
  /** Absent while it is half typed. */
  value: Json | undefined;
  key?: string | undefined;
  /** The parts of `value` that only stand in for what the source cannot tell. */
  unknown?: readonly Path[] | undefined;
  clientName?: string | undefined;
}

/** A member of the list, with the summary that catalog-wide rules read. An edit replaces it; nothing changes it. */
export interface Entry {
  /** In its own dialect. Absent while it is half typed. */
  written: Json | undefined;
  /** In a map of tools. */
  key: string | undefined;
  /** The parts of `tool` that its source cannot tell. They get no finding. */
  unknown: readonly Path[];
  kind: EntryKind;
  /** Absent when the entry alone does not show it. */
  dialect: Dialect | undefined;
  /** The entry in the Anthropic dialect. Empty for the kinds `other` and `broken`. */
  tool: JsonObject;
  name: string | undefined;
  /** As Claude Code names an MCP tool, if the source shows which server it belongs to. */
  clientName: string | undefined;
  description: string | undefined;
  builtIn: BuiltInType | undefined;
  loading: Loading;
  hasBreakpoint: boolean;
  isStrict: boolean;
  hasCallers: boolean;
}

/** As the last step of an unknown path, it stands for the keys that an object may have beside those that it shows. */
export const MORE_KEYS = '*';

const NOTHING: readonly Path[] = [];

/** `ofList` is the dialect that the place of its list shows, if it does. */
export function toEntry({ value, key, unknown = NOTHING, clientName }: WrittenEntry, ofList?: Dialect): Entry {
  const isTool = isToolIn(value, key !== undefined, ofList);
  const dialect = isTool ? dialectOf(value, ofList) : undefined;
  let tool = isTool ? toAnthropic(value, dialect ?? ANTHROPIC) : {};
  const builtIn = builtInType(tool.type);
  if (isTool && key !== undefined && tool.name === undefined && !builtIn) tool = { name: key, ...tool };
  return {
    written: value,
    key,
    unknown: dialect ? unknownParts(tool, dialect, unknown) : unknown,
    kind: isTool ? kindOf(tool, builtIn) : value === undefined ? 'broken' : 'other',
    dialect,
    tool,
    name: asString(tool.name),
    clientName,
    description: asString(tool.description),
    builtIn,
    loading: dialect === SERVED ? loadingOfServed(value) : loadingOf(tool, builtIn),
    hasBreakpoint: isObject(tool.cache_control),
    isStrict: tool.strict === true,
    hasCallers: tool.allowed_callers !== undefined,
  };
}

function unknownParts(tool: JsonObject, dialect: Dialect, asWritten: readonly Path[]): readonly Path[] {
  const parts = asWritten.length === 0 ? NOTHING : asWritten.map((path) => toToolPath(path, dialect));
  return dialect.id === 'manifest' && tool.input_schema === undefined ? [...parts, ['input_schema']] : parts;
}

export function isUnknown({ unknown }: { unknown: readonly Path[] }, path: Path): boolean {
  return unknown.some((part) => startsWith(path, part));
}

/** Whether a finding at a path could go away once the unknown parts are known. What it misses may be among them. */
export function restsOnUnknown(
  { unknown }: { unknown: readonly Path[] },
  root: Json | undefined,
  path: Path,
  isAboutKey = false,
): boolean {
  return unknown.some((part) => {
    const holder = part.slice(0, -1);
    if (startsWith(path, part)) return true;
    if (!startsWith(path, holder)) return false;
    const isOpen = part.at(-1) === MORE_KEYS;
    return path.length === holder.length
      ? isOpen || !isAboutKey
      : isOpen && valueAt(root, path.slice(0, part.length)) === undefined;
  });
}

export function showsWholeSchema({ unknown }: Entry): boolean {
  return !unknown.some(([key]) => key === 'input_schema');
}

/** The keys under which an object groups tools, as an OpenAI namespace or a tool of Gemini's does. */
export const GROUP_KEYS = ['tools', 'functions', 'functionDeclarations', 'function_declarations'];

/** Whether a member of a list or a map of tools is meant as a tool, however faulty. */
export function isToolIn(value: Json | undefined, inMap: boolean, ofList: Dialect | undefined): value is JsonObject {
  return isObject(value) && (dialectOf(value, ofList) !== undefined || !isBystander(value, inMap));
}

/** A map can hold a version beside its tools, and a list a note, a group, or a switch such as `{"googleSearch": {}}`. */
function isBystander(written: JsonObject, inMap: boolean): boolean {
  if (inMap) return !('description' in written);
  const keys = Object.keys(written);
  const isNote = keys.length > 0 && keys.every((key) => /^(\/\/|[_$]*comment)/i.test(key));
  const isGroup = written.type !== 'mcp_toolset' && GROUP_KEYS.some((key) => Array.isArray(written[key]));
  const isSwitch = keys.length === 1 && isObject(written[keys[0]!]);
  return isNote || isGroup || isSwitch || 'cachePoint' in written || 'systemTool' in written;
}

function kindOf(tool: JsonObject, builtIn: BuiltInType | undefined): EntryKind {
  if (builtIn) return builtIn.name === undefined ? 'toolset' : 'built-in';
  return tool.type === undefined || tool.type === null || tool.type === 'custom' ? 'custom' : 'unknown';
}

/** Where a path in the entry's Anthropic form lies in the entry as it is written. */
export function writtenPath({ written, dialect }: Entry, path: Path): Path {
  return dialect ? toSourcePath(path, asObject(written)!, dialect) : path;
}

/** What people call the entry. A toolset has no name, so its server or its type stands in. */
export function labelOf({ tool }: Pick<Entry, 'tool'>): string {
  return asString(tool.name) ?? asString(tool.mcp_server_name) ?? asString(tool.type) ?? 'unnamed tool';
}

export function isTool(entry: Entry): boolean {
  return entry.kind !== 'other' && entry.kind !== 'broken';
}

export function nameOf(entry: Entry): string {
  return quote(labelOf(entry));
}
