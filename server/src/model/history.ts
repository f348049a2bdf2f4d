import { readBlock } from '../shared/blocks.ts';
import { asArray, asObject, isObject, valueAt, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import { SEARCH_FIELD, type SearchMode } from '../shared/search.ts';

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
    const read = readBlock(block);
    if (read?.kind === 'reference') {
      history.references.push({ path: [...path, 'tool_name'], name: read.name });
    } else if (read?.kind === 'call' && !read.isRemote) {
      history.calls.push([...path, 'name']);
    } else if (read?.kind === 'call result' && read.returned.length > 0) {
      history.hasCustomSearch = true;
      const other = asArray(block.content).findIndex((item) => asObject(item)?.type !== 'tool_reference');
      if (other >= 0) history.mixedContent.push([...path, 'content', other]);
    } else if (read?.kind === 'search result') {
      visitAll(valueAt(block, ['content', 'tool_references']), [...path, 'content', 'tool_references']);
      const search = searchesById.get(read.id);
      if (search) search.answered = true;
    } else if (read?.kind === 'search') {
      const { mode, text } = read.search;
      history.searches.push({ path: [...path, 'input', SEARCH_FIELD[mode]], mode, text, answered: false });
      searchesById.set(read.id, history.searches.at(-1)!);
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
