import type { BuiltInType } from '../api/tool-types.ts';
import { asArray, asObject, asString, own, valueAt, type Json, type JsonObject } from '../shared/json.ts';
import { ALWAYS_LOAD } from './dialect.ts';

/** `mixed` is a toolset with members of both kinds; `disabled` one with no member enabled. */
export type Loading = 'loaded' | 'deferred' | 'mixed' | 'disabled';

export interface Member {
  /** Absent for the tools of an MCP server that `configs` does not name. */
  name: string | undefined;
  enabled: boolean;
  deferred: boolean;
}

export function loadingOf(tool: JsonObject, builtIn: BuiltInType | undefined): Loading {
  if (!builtIn || builtIn.name !== undefined) return tool.defer_loading === true ? 'deferred' : 'loaded';
  const enabled = membersOf(tool, builtIn).filter((member) => member.enabled);
  if (enabled.length === 0) return 'disabled';
  if (enabled.every((member) => member.deferred)) return 'deferred';
  return enabled.some((member) => member.deferred) ? 'mixed' : 'loaded';
}

export function loadingOfServed(written: Json | undefined): Loading {
  return valueAt(written, ['_meta', ALWAYS_LOAD]) === true ? 'loaded' : 'deferred';
}

/** Settings merge field by field: the member's own, then `default_config`, then loaded and, for most, enabled. */
export function membersOf(toolset: JsonObject, builtIn: BuiltInType): Member[] {
  const configs = asObject(toolset.configs) ?? {};
  const defaults = builtIn.members ? undefined : asObject(toolset.default_config);
  const pinned = Array.isArray(toolset.tools)
    ? asArray(toolset.tools).map((tool) => asString(asObject(tool)?.name))
    : undefined;
  const names = builtIn.members ?? pinned ?? [undefined, ...Object.keys(configs)];
  return names.map((name) => {
    const config = name === undefined ? undefined : asObject(own(configs, name));
    return {
      name,
      enabled: (config?.enabled ?? defaults?.enabled ?? !builtIn.offByDefault?.includes(name!)) !== false,
      deferred: (config?.defer_loading ?? defaults?.defer_loading) === true,
    };
  });
}
