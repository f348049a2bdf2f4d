import type { Change } from '../../model/change.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import { isHiddenUntilFound, mayBeSearchedByWords } from '../../search/reach.ts';
import { Searcher } from '../../search/searcher.ts';
import { explainQuery, missingWords } from '../../search/why-not.ts';
import { partsOf, stemOf, stemsOf, wordsOf } from '../../search/words.ts';
import { ordinal, quote } from '../../shared/prose.ts';
import { DEFAULT_LIMIT } from '../../shared/search.ts';
import { EVIDENCE } from '../evidence.ts';
import { explainInPanel } from '../follow-ups.ts';
import type { Fix, Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';

const rival = tool({ name: 'parcels_late', description: 'Track each late parcel.', ...DEFERRED });

export const unfindableTool: Rule = {
  id: 'unfindable-tool',
  severity: 'warning',
  summary: `A deferred tool is not among the first ${DEFAULT_LIMIT} BM25 results for the words of its own name.`,
  why: 'Of all the advice that was measured, this alone predicted missed searches in every data set. BM25 reads `list_issues` as one word, so "list" and "issues" must stand in the text. It does not apply to a catalog that has only regex search; a file in another format is checked as if all its tools were deferred.',
  evidence: EVIDENCE.searchModel,
  fixability: 'unsafe',
  samples: {
    bad: [BM25, tool({ description: 'Tells where a shipment is and when it arrives.', ...DEFERRED }), rival],
    good: [BM25, tool(DEFERRED), rival],
  },
  *checkWithIndex({ catalog, ownsCatalog, searcher, report }): Generator<void> {
    if (!ownsCatalog || !mayBeSearchedByWords(catalog)) return;
    yield* searcher.bm25.indexInSteps();
    for (const entry of catalog.entries) {
      if (!isHiddenUntilFound(catalog, entry) || hidesWords(entry)) continue;
      yield;
      const query = partsOf(entry.name!).join(' ');
      if (stemsOf(query).length === 0) continue;
      const { rank, causes } = explainQuery(searcher.bm25.index, query, DEFAULT_LIMIT, entry);
      if (rank !== undefined && rank <= DEFAULT_LIMIT) continue;
      const outcome =
        rank === undefined
          ? `A search for ${quote(query)} does not find ${nameOf(entry)}.`
          : `${nameOf(entry)} ranks ${ordinal(rank)} for ${quote(query)}, and a search returns ${DEFAULT_LIMIT}.`;
      report({
        entry,
        path: ['name'],
        message: [outcome, ...causes].join(' '),
        fixes: () => addWords(searcher, entry, query),
        followUp: explainInPanel({ mode: 'bm25', text: query }, entry.name!),
      });
    }
  },
};

/** The words that seem to be missing may stand in what cannot be read. A manifest is judged by what it shows. */
function hidesWords({ unknown, tool }: Entry): boolean {
  return unknown.some((path) => path.at(-1) === 'description' || (path.length <= 3 && tool.input_schema !== undefined));
}

/** Offers the missing words, or failing that all of them once more, and only if the tool is then found. */
function addWords(searcher: Searcher, entry: Entry, query: string): Fix[] {
  const position = searcher.catalog.entries.indexOf(entry);
  const all = [...new Set(wordsOf(query).filter(stemOf))];
  for (const words of [missingWords(searcher.bm25.index, query, entry), all].filter(({ length }) => length > 0)) {
    const changes: Change[] = [{ op: 'extend', path: ['description'], parts: [`(${words.join(' ')})`], after: 'name' }];
    const changed = searcher.catalog.with([{ entry, changes }]);
    if ('refused' in changed) return [];
    const rank = new Searcher(changed, searcher).bm25.index.standing(stemsOf(query), changed.entries[position]!)?.rank;
    if (rank === undefined || rank > DEFAULT_LIMIT) continue;
    return [
      {
        title: `Add ${quote(words.join(' '))} to the description (then ranks ${ordinal(rank)})`,
        changes,
      },
    ];
  }
  return [];
}
