// Building blocks for the samples of the rules about a request's history.
import type { Json, JsonObject } from '../../shared/json.ts';
import { request, tool } from '../samples.ts';

export const user = (content: Json): JsonObject => ({ role: 'user', content });
export const assistant = (content: Json): JsonObject => ({ role: 'assistant', content });
export const system = (content: Json): JsonObject => ({ role: 'system', content });
export const text = (words: string): JsonObject => ({ type: 'text', text: words });

export function call(id = 'toolu_1', fields: JsonObject = {}): JsonObject {
  return { type: 'tool_use', id, name: 'track_parcel', input: {}, ...fields };
}

export function result(id = 'toolu_1', fields: JsonObject = {}): JsonObject {
  return { type: 'tool_result', tool_use_id: id, content: 'It arrives on Friday.', ...fields };
}

/** A request in which these messages follow the user's question. */
export function afterQuestion(...messages: Json[]): JsonObject {
  return request([tool()], { messages: [user('Where is my parcel?'), ...messages] });
}
