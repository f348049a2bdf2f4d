// The blocks of a message that concern tools: in a request's history, in a log, and in a live answer.
import { asArray, asObject, asString, isObject, type Json, type JsonObject } from './json.ts';
import { SEARCH_FIELD, type RanSearch, type Search, type SearchMode } from './search.ts';

export type Block =
  | { kind: 'search'; id: Json | undefined; search: Search & { mode: SearchMode } }
  | { kind: 'search result'; id: Json | undefined; returned: string[]; error: RanSearch['error'] }
  | { kind: 'call'; id: Json | undefined; name: string; input: JsonObject; isRemote: boolean }
  /** A result that returns tools comes from a searcher of the caller's own. */
  | { kind: 'call result'; id: Json | undefined; returned: string[] }
  | { kind: 'reference'; name: string };

/** A result has the `id` of what it answers. */
export function readBlock(value: unknown): Block | undefined {
  if (!isObject(value)) return undefined;
  const { type, id, name, content, tool_use_id: answers, tool_name: referred } = value;
  const input = asObject(value.input) ?? {};
  switch (type) {
    case 'server_tool_use': {
      const search = searchIn(asString(name), input);
      return search && { kind: 'search', id, search };
    }
    case 'tool_search_tool_result': {
      const { error_code: code, error_message: message, tool_references: references } = asObject(content) ?? {};
      const error = typeof code === 'string' ? { code, message: asString(message) ?? null } : undefined;
      return { kind: 'search result', id: answers, returned: namesReferredTo(references), error };
    }
    case 'tool_use':
    case 'mcp_tool_use':
      return typeof name === 'string' ? { kind: 'call', id, name, input, isRemote: type !== 'tool_use' } : undefined;
    case 'tool_result':
      return { kind: 'call result', id: answers, returned: namesReferredTo(content) };
    case 'tool_reference':
      return typeof referred === 'string' ? { kind: 'reference', name: referred } : undefined;
    default:
      return undefined;
  }
}

function searchIn(tool: string | undefined, input: JsonObject): (Search & { mode: SearchMode }) | undefined {
  const mode = /^tool_search_tool_(bm25|regex)$/.exec(tool ?? '')?.[1] as SearchMode | undefined;
  if (!mode) return undefined;
  const text = asString(input[SEARCH_FIELD[mode]] ?? input.query) ?? '';
  return { mode, text, limit: typeof input.limit === 'number' ? input.limit : undefined };
}

function namesReferredTo(references: Json | undefined): string[] {
  return asArray(references).flatMap((reference) => asString(asObject(reference)?.tool_name) ?? []);
}
