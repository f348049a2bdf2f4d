// Building blocks for the samples in the rules' documentation.
import { SEARCH_TOOLS } from '../api/tool-types.ts';
import type { Json, JsonObject } from '../shared/json.ts';

export const BM25 = SEARCH_TOOLS.bm25;
export const DEFERRED = { defer_loading: true };
export const CACHED = { cache_control: { type: 'ephemeral' } };

export function tool(fields: JsonObject = {}): JsonObject {
  return {
    name: 'track_parcel',
    description: 'Track a parcel and tell when it will arrive.',
    input_schema: { type: 'object' },
    ...fields,
  };
}

export function mcpTool(fields: JsonObject = {}): JsonObject {
  const { input_schema: inputSchema, ...rest } = tool(fields);
  return { ...rest, inputSchema: inputSchema! };
}

export function otherTool(fields: JsonObject = {}): JsonObject {
  return tool({ name: 'print_label', description: 'Print a shipping label for an order that is packed.', ...fields });
}

export function toolWith(properties: JsonObject, schema: JsonObject = {}, fields: JsonObject = {}): JsonObject {
  return tool({ input_schema: { type: 'object', properties, ...schema }, ...fields });
}

export function strictTool(properties: JsonObject, schema: JsonObject = {}): JsonObject {
  return toolWith(properties, { additionalProperties: false, ...schema }, { strict: true });
}

export function manyTools(count: number, fields: JsonObject = {}): JsonObject[] {
  return Array.from({ length: count }, (_, index) => tool({ name: `track_parcel_${index + 1}`, ...fields }));
}

export function request(tools: Json, fields: JsonObject = {}): JsonObject {
  return {
    model: 'claude-haiku-5-5',
    max_tokens: 1024,
    tools,
    messages: [{ role: 'user', content: 'Where is my parcel?' }],
    ...fields,
  };
}

/** A conversation in which a search tool of the caller's own answered with `content`. */
export function afterCustomSearch(content: Json[]): JsonObject {
  return request(
    [otherTool({ name: 'find_tools', description: 'Find the tools that fit a topic and load them.' }), tool(DEFERRED)],
    {
      messages: [
        { role: 'user', content: 'Where is my parcel?' },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'toolu_1', name: 'find_tools', input: {} }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content }] },
      ],
    },
  );
}

export function withSearches(...searches: JsonObject[]): JsonObject {
  return { tools: [BM25, tool(DEFERRED)], searches };
}
