// Where an expected tool stands: in Claude's sight already, or at some rank of a search.
import type { Catalog } from '../../model/catalog.ts';
import { isUnknown } from '../../model/entry.ts';
import { membersOf } from '../../model/loading.ts';
import type { Search } from '../../shared/search.ts';
import type { Searcher } from '../searcher.ts';
import { stemsOf } from '../words.ts';

/** Claude sees a loaded tool without searching. A catalog that defers nothing is judged as if it deferred all. */
export function needsNoSearch(catalog: Catalog, name: string): boolean {
  if (catalog.tally.all.deferred === 0) return false;
  const entry = catalog.named(name);
  if (entry) return entry.loading === 'loaded' && catalog.hasFlagFor(entry) && !isUnknown(entry, ['defer_loading']);
  return catalog.tally.typed.some(
    ({ kind, tool, builtIn }) =>
      kind === 'toolset' &&
      membersOf(tool, builtIn!).some((member) => member.name === name && member.enabled && !member.deferred),
  );
}

/** The offline rank in a valid search, whatever its limit. Nothing if the tool does not match. */
export function rankOf(searcher: Searcher, search: Search, name: string): number | undefined {
  const entry = searcher.catalog.named(name);
  if (!entry || search.mode === 'task') return undefined;
  if (search.mode === 'bm25') return searcher.bm25.index.standing(stemsOf(search.text), entry)?.rank;
  const answer = searcher.regex.rank({ ...search, limit: Infinity });
  return 'status' in answer ? undefined : answer.returned.indexOf(name) + 1 || undefined;
}
