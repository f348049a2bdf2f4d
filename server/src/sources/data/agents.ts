import type { ToolList } from '../../model/tool-list.ts';
import { asObject, asString, valueAt, type Json } from '../../shared/json.ts';
import { SAMPLED_ENTRIES } from './recognition.ts';

/** A managed agent's definition has a `tools` list too, with other fields than the Messages API takes. */
export function belongsToAgent({ path, entries }: ToolList, root: Json | undefined): boolean {
  const { name, model, messages } = asObject(valueAt(root, path.slice(0, -1))) ?? {};
  const hasAgentFields = name !== undefined && model !== undefined && messages === undefined;
  return entries
    .slice(0, SAMPLED_ENTRIES)
    .some(
      ({ tool }) =>
        asString(tool.type)?.startsWith('agent_toolset_') === true ||
        (hasAgentFields &&
          tool.type === 'mcp_toolset' &&
          (Array.isArray(tool.configs) || valueAt(tool, ['default_config', 'permission_policy']) !== undefined)),
    );
}
