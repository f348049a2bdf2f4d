// Reads searches and calls out of logged Messages API traffic.
import { asArray, asObject, asString, isObject, valueAt } from '../catalog/json.ts';
import { searchIn, type Json, type JsonObject, type Search } from '../protocol.ts';

export interface LoggedSearch {
  search: Search;
  /** Absent until its result has been seen. */
  returned?: string[];
  errorCode?: string;
  /** The tools called after it, before the user spoke again. */
  followedBy: Set<string>;
}

const MAX_WRAPPING = 4;

/** Every request repeats its history, so searches and calls are counted once, by their ids. */
export class Traffic {
  readonly searches = new Map<string, LoggedSearch>();
  readonly calls = new Map<string, number>();
  readonly apiErrors = new Map<string, number>();
  readonly #seenCalls = new Set<string>();
  /** A result can arrive in a later record than its search. */
  readonly #unanswered = new Map<Json | undefined, LoggedSearch>();
  #turn: LoggedSearch[] = [];

  /** Takes a request, a response, a batch result, or any object that wraps them. Returns whether it held one. */
  add(record: Json): boolean {
    this.#turn = [];
    return this.#read(record, 0);
  }

  #read(value: Json | undefined, depth: number): boolean {
    if (typeof value !== 'object' || value === null || depth > MAX_WRAPPING) return false;
    if (Array.isArray(value)) return value.map((item) => this.#read(item, depth + 1)).includes(true);
    if (value.role === 'assistant' && Array.isArray(value.content)) {
      this.#readMessage(value);
      return true;
    }
    const errorType = value.type === 'error' ? asString(valueAt(value, ['error', 'type'])) : undefined;
    if (errorType) increment(this.apiErrors, errorType);
    for (const message of asArray(value.messages)) if (isObject(message)) this.#readMessage(message);
    // The response continues the request's last turn, whichever was logged first.
    const keys = Object.keys(value)
      .filter((key) => key !== 'messages' && key !== 'tools')
      .sort((a, b) => Number(b.startsWith('req')) - Number(a.startsWith('req')));
    return (
      keys.map((key) => this.#read(value[key], depth + 1)).includes(true) ||
      errorType !== undefined ||
      Array.isArray(value.messages)
    );
  }

  #readMessage({ role, content }: JsonObject): void {
    const blocks = asArray(content).filter(isObject);
    if (role === 'user' && !blocks.some(({ type }) => type === 'tool_result')) this.#turn = [];
    for (const block of blocks) {
      if (block.type === 'server_tool_use') this.#readSearch(block);
      else if (block.type === 'tool_search_tool_result') this.#readResult(block);
      else if (block.type === 'tool_use' || block.type === 'mcp_tool_use') this.#readCall(block);
    }
  }

  #readSearch({ id, name, input }: JsonObject): void {
    const search = searchIn(name, input);
    if (!search) return;
    const key = JSON.stringify([id, search.text]);
    const logged = this.searches.get(key) ?? { search, followedBy: new Set() };
    this.searches.set(key, logged);
    this.#unanswered.set(id, logged);
    this.#turn.push(logged);
  }

  #readResult({ tool_use_id: id, content }: JsonObject): void {
    const logged = this.#unanswered.get(id);
    if (!logged) return;
    this.#unanswered.delete(id);
    if (!this.#turn.includes(logged)) this.#turn.push(logged);
    const errorCode = asString(asObject(content)?.error_code);
    if (errorCode) logged.errorCode = errorCode;
    else
      logged.returned = asArray(asObject(content)?.tool_references).flatMap(
        (reference) => asString(asObject(reference)?.tool_name) ?? [],
      );
  }

  #readCall({ id, name }: JsonObject): void {
    if (typeof name !== 'string') return;
    for (const logged of this.#turn) if (logged.returned) logged.followedBy.add(name);
    const key = JSON.stringify([id, name]);
    if (!this.#seenCalls.has(key)) increment(this.calls, name);
    this.#seenCalls.add(key);
  }
}

export function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
