import type { Json, JsonObject } from '../protocol.ts';
import { asObject, asString, valueAt } from './json.ts';

/** A managed agent's definition has a `tools` list too, with other fields than the Messages API takes. */
export function definesAgent(root: Json | undefined, tools: readonly JsonObject[]): boolean {
  const { name, model, messages } = asObject(root) ?? {};
  const hasAgentFields = name !== undefined && model !== undefined && messages === undefined;
  return tools.some(
    (tool) =>
      asString(tool.type)?.startsWith('agent_toolset_') === true ||
      (hasAgentFields &&
        tool.type === 'mcp_toolset' &&
        (Array.isArray(tool.configs) || valueAt(tool, ['default_config', 'permission_policy']) !== undefined)),
  );
}
