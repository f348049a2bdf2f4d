import { builtInType } from '../api/tool-types.ts';
import { SEARCH_FIELD, type Json, type JsonObject, type SearchMode } from '../protocol.ts';
import { asArray, asObject, asString, isObject, valueAt, type Path } from './json.ts';
import { memoize } from './memo.ts';

/** What the rules need of a request's `system` and `messages`. Paths lead from the request. */
export interface History {
  references: { path: Path; name: string }[];
  /** The names in `tool_use` blocks. */
  calls: Path[];
  /** Blocks that stand in a `tool_result` beside `tool_reference` blocks. */
  mixedContent: Path[];
  searches: { path: Path; mode: SearchMode; text: string; answered: boolean }[];
  breakpoints: { path: Path; value: Json }[];
  /** Entries that `tool_addition` blocks define mid-conversation. */
  addedTools: JsonObject[];
  /** The caller reveals deferred tools itself, by a tool result or a `tool_addition`. */
  hasCustomSearch: boolean;
}

/** Remembered by the parsed request, which an edit to a tool leaves as it is. */
export const historyOf = memoize((request: JsonObject): History => {
  const history: History = {
    references: [],
    calls: [],
    mixedContent: [],
    searches: [],
    breakpoints: [],
    addedTools: [],
    hasCustomSearch: false,
  };
  const searchesById = new Map<Json | undefined, History['searches'][number]>();

  const visitAll = (blocks: Json | undefined, path: Path): void => {
    asArray(blocks).forEach((block, index) => isObject(block) && visit(block, [...path, index]));
  };
  const visit = (block: JsonObject, path: Path): void => {
    if (block.type === 'tool_reference' && typeof block.tool_name === 'string') {
      history.references.push({ path: [...path, 'tool_name'], name: block.tool_name });
    } else if (block.type === 'tool_use') {
      history.calls.push([...path, 'name']);
    } else if (block.type === 'tool_result') {
      const isReference = asArray(block.content).map((item) => asObject(item)?.type === 'tool_reference');
      history.hasCustomSearch ||= isReference.includes(true);
      if (isReference.includes(true) && isReference.includes(false))
        history.mixedContent.push([...path, 'content', isReference.indexOf(false)]);
    } else if (block.type === 'tool_search_tool_result') {
      visitAll(valueAt(block, ['content', 'tool_references']), [...path, 'content', 'tool_references']);
      const search = searchesById.get(block.tool_use_id);
      if (search) search.answered = true;
    } else if (block.type === 'server_tool_use') {
      const mode = builtInType(block.name)?.search;
      const text = mode && asString(valueAt(block, ['input', SEARCH_FIELD[mode]]));
      if (mode && text !== undefined) {
        history.searches.push({ path: [...path, 'input', SEARCH_FIELD[mode]], mode, text, answered: false });
        searchesById.set(block.id, history.searches.at(-1)!);
      }
    } else if (block.type === 'tool_addition' || block.type === 'compaction') {
      for (const change of [block, ...asArray(block.tool_changes)]) {
        const definition = valueAt(change, ['tool', 'definition']);
        if (isObject(definition)) history.addedTools.push(definition);
      }
      const { type, name } = asObject(block.tool) ?? {};
      if (type === 'tool_reference' && typeof name === 'string') {
        history.references.push({ path: [...path, 'tool', 'name'], name });
        history.hasCustomSearch = true;
      }
    }
    // Results and documents hold blocks of their own.
    if (Array.isArray(block.content)) visitAll(block.content, [...path, 'content']);
    if (isObject(block.source)) visitAll(block.source.content, [...path, 'source', 'content']);
    addBreakpoint(block, path);
  };
  const addBreakpoint = ({ cache_control: value }: JsonObject, path: Path): void => {
    if (value !== undefined && value !== null) history.breakpoints.push({ path: [...path, 'cache_control'], value });
  };

  visitAll(request.system, ['system']);
  asArray(request.messages).forEach((message, index) =>
    visitAll(asObject(message)?.content, ['messages', index, 'content']),
  );
  addBreakpoint(request, []);
  return history;
});
