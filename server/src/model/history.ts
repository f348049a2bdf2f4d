import { readBlock } from '../shared/blocks.ts';
import {
  asArray,
  asObject,
  asString,
  isObject,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import { SEARCH_FIELD, type SearchMode } from '../shared/search.ts';
import { toEntry, type Entry } from './entry.ts';
import { isPlaceholder } from './turns.ts';

type ToolChange = 'tool_addition' | 'tool_removal';

/** What the rules need of a request's `system` and `messages`. Paths lead from the request. */
export interface History {
  /** `mayBeAdded` is false unless a `tool_addition` that counts for this reference may define the name. */
  references: { path: Path; name: string; by: 'search' | ToolChange; mayBeAdded: boolean }[];
  /** The MCP servers that tool changes name. */
  serverReferences: { path: Path; name: string }[];
  /** The names in `tool_use` blocks. */
  calls: Path[];
  /** Blocks that stand in a `tool_result` beside `tool_reference` blocks. */
  mixedContent: Path[];
  searches: { path: Path; mode: SearchMode; text: string }[];
  breakpoints: { path: Path; value: Json; holder: JsonObject }[];
  /** Entries that `tool_addition` blocks define mid-conversation. */
  addedTools: JsonObject[];
  /** Those of them that the author wrote, rather than the API in a summary. */
  definitions: { path: Path; entry: Entry }[];
  /** The names of the tools that are withdrawn when the conversation ends. */
  withdrawn: Set<string>;
  /** The caller reveals deferred tools itself, by a tool result or a `tool_addition`, which may add a search tool. */
  hasCustomSearch: boolean;
}

/** Remembered by the parsed request, which an edit to a tool leaves as it is. */
export const historyOf = memoize((request: JsonObject): History => {
  const history: History = {
    references: [],
    serverReferences: [],
    calls: [],
    mixedContent: [],
    searches: [],
    breakpoints: [],
    addedTools: [],
    definitions: [],
    withdrawn: new Set(),
    hasCustomSearch: false,
  };
  /** It holds `undefined` once a definition does not show its names, as a toolset does not. */
  const addedNames = new Set<string | undefined>();
  const mayBeAdded = (name: string): boolean => addedNames.has(name) || addedNames.has(undefined);

  const visitAll = (blocks: Json | undefined, path: Path): void => {
    asArray(blocks).forEach((block, index) => isObject(block) && visit(block, [...path, index]));
  };
  const visit = (block: JsonObject, path: Path): void => {
    const read = readBlock(block);
    if (read?.kind === 'reference') {
      history.references.push({ path: [...path, 'tool_name'], name: read.name, by: 'search', mayBeAdded: false });
    } else if (read?.kind === 'call' && !read.isRemote) {
      history.calls.push([...path, 'name']);
    } else if (read?.kind === 'call result' && read.returned.length > 0) {
      history.hasCustomSearch = true;
      // What has no type yet may become a reference.
      const other = asArray(block.content).findIndex(
        (item) => (asObject(item)?.type ?? 'tool_reference') !== 'tool_reference',
      );
      if (other >= 0) history.mixedContent.push([...path, 'content', other]);
    } else if (read?.kind === 'search result') {
      visitAll(valueAt(block, ['content', 'tool_references']), [...path, 'content', 'tool_references']);
    } else if (read?.kind === 'search') {
      const { mode, text } = read.search;
      history.searches.push({ path: [...path, 'input', SEARCH_FIELD[mode]], mode, text });
    } else if (block.type === 'tool_addition' || block.type === 'tool_removal') {
      visitChange(block.type, asObject(block.tool) ?? {}, [...path, 'tool']);
    } else if (block.type === 'compaction') {
      for (const change of asArray(block.tool_changes)) define(valueAt(change, ['tool', 'definition']));
    }
    // Results and documents hold blocks of their own.
    if (Array.isArray(block.content)) visitAll(block.content, [...path, 'content']);
    if (isObject(block.source)) visitAll(block.source.content, [...path, 'source', 'content']);
    addBreakpoint(block, path);
  };
  const visitChange = (by: ToolChange, change: JsonObject, path: Path): void => {
    const { type, name, server_name: server, definition } = change;
    if (typeof server === 'string') history.serverReferences.push({ path: [...path, 'server_name'], name: server });
    if (type === 'tool_reference' && typeof name === 'string') {
      history.references.push({ path: [...path, 'name'], name, by, mayBeAdded: mayBeAdded(name) });
      history.hasCustomSearch ||= by === 'tool_addition';
      if (by === 'tool_removal') history.withdrawn.add(name);
      else history.withdrawn.delete(name);
    }
    if (by === 'tool_removal') return;
    define(definition);
    if (!isObject(definition)) return;
    history.definitions.push({ path: [...path, 'definition'], entry: toEntry({ value: definition }) });
    addBreakpoint(definition, [...path, 'definition']);
  };
  const define = (definition: Json | undefined): void => {
    if (definition === undefined) return;
    const added = asObject(definition) ?? {};
    const name = asString(added.name);
    history.addedTools.push(added);
    history.hasCustomSearch ||= asString(added.type)?.startsWith('tool_search_tool_') === true;
    addedNames.add(name === undefined || isPlaceholder(name) ? undefined : name);
    if (name !== undefined) history.withdrawn.delete(name);
  };
  const addBreakpoint = (holder: JsonObject, path: Path): void => {
    const { cache_control: value } = holder;
    if (value !== undefined && value !== null)
      history.breakpoints.push({ path: [...path, 'cache_control'], value, holder });
  };

  visitAll(request.system, ['system']);
  asArray(request.messages).forEach((message, index) =>
    visitAll(asObject(message)?.content, ['messages', index, 'content']),
  );
  addBreakpoint(request, []);
  // Only of a tool change is it documented that the definition must come first.
  for (const reference of history.references)
    if (reference.by === 'search') reference.mayBeAdded = mayBeAdded(reference.name);
  return history;
});
