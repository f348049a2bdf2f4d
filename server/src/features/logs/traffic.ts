// Reads searches and calls out of logged Messages API traffic.
import { readBlock, type Block } from '../../shared/blocks.ts';
import { asArray, asString, isObject, valueAt, type Json, type JsonObject } from '../../shared/json.ts';
import type { Search } from '../../shared/search.ts';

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
  /** The tools that have answered with a `tool_reference`: the user's own searchers. */
  readonly #ownSearchers = new Set<Json | undefined>();
  /** The calls in the history that is being read, by id. */
  readonly #openCalls = new Map<Json | undefined, Block & { kind: 'call' }>();
  #turn: LoggedSearch[] = [];
  /** A request that was logged by itself is answered by the next record. */
  #awaitsResponse = false;

  /** Takes a request, a response, a batch result, or any object that wraps them. Returns whether it held one. */
  add(record: Json): boolean {
    if (!this.#awaitsResponse) this.#turn = [];
    this.#openCalls.clear();
    return this.#read(record, 0);
  }

  #read(value: Json | undefined, depth: number): boolean {
    if (typeof value !== 'object' || value === null || depth > MAX_WRAPPING) return false;
    if (Array.isArray(value)) return value.map((item) => this.#read(item, depth + 1)).includes(true);
    if (value.role === 'assistant' && Array.isArray(value.content)) {
      this.#readMessage(value);
      this.#awaitsResponse = false;
      return true;
    }
    const errorType = value.type === 'error' ? asString(valueAt(value, ['error', 'type'])) : undefined;
    if (errorType) increment(this.apiErrors, errorType);
    if (Array.isArray(value.messages)) this.#readHistory(value.messages);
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

  #readHistory(messages: Json[]): void {
    this.#turn = [];
    for (const message of messages) if (isObject(message)) this.#readMessage(message);
    this.#awaitsResponse = true;
  }

  #readMessage({ role, content }: JsonObject): void {
    const blocks = asArray(content).filter(isObject);
    if (role === 'user' && !blocks.some(({ type }) => type === 'tool_result')) this.#turn = [];
    for (const block of blocks.map(readBlock)) {
      if (block?.kind === 'search') this.#unanswered.set(block.id, this.#log(block.id, block.search));
      else if (block?.kind === 'search result') this.#readResult(block);
      else if (block?.kind === 'call') this.#readCall(block);
      else if (block?.kind === 'call result') this.#readOwnSearch(block);
    }
  }

  #readOwnSearch({ id, returned }: Block & { kind: 'call result' }): void {
    const { name, input } = this.#openCalls.get(id) ?? {};
    if (name === undefined || (returned.length === 0 && !this.#ownSearchers.has(name))) return;
    this.#ownSearchers.add(name);
    for (const { followedBy } of this.#turn) followedBy.delete(name);
    const { pattern, query, ...others } = input ?? {};
    const text = [pattern, query, ...Object.values(others)].find((value) => typeof value === 'string') ?? '';
    this.#log(id, { mode: text === pattern ? 'regex' : 'bm25', text }).returned = returned;
  }

  #log(id: Json | undefined, search: Search): LoggedSearch {
    const key = JSON.stringify([id, search.text]);
    const logged = this.searches.get(key) ?? { search, followedBy: new Set() };
    this.searches.set(key, logged);
    this.#turn.push(logged);
    return logged;
  }

  #readResult({ id, returned, error }: Block & { kind: 'search result' }): void {
    const logged = this.#unanswered.get(id);
    if (!logged) return;
    this.#unanswered.delete(id);
    if (!this.#turn.includes(logged)) this.#turn.push(logged);
    if (error) logged.errorCode = error.code;
    else logged.returned = returned;
  }

  #readCall(call: Block & { kind: 'call' }): void {
    const { id, name } = call;
    this.#openCalls.set(id, call);
    for (const logged of this.#turn) if (logged.returned) logged.followedBy.add(name);
    const key = JSON.stringify([id, name]);
    if (!this.#seenCalls.has(key)) increment(this.calls, name);
    this.#seenCalls.add(key);
  }
}

export function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
