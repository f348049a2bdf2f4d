import type { Catalog } from '../../model/catalog.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import { namespaceOf } from '../../model/namespace.ts';
import type { Bm25Index } from '../../search/bm25/bm25-index.ts';
import { isHiddenUntilFound, mayBeSearchedByWords } from '../../search/reach.ts';
import type { SavedSearch } from '../../search/saved/saved-search.ts';
import { Searcher } from '../../search/searcher.ts';
import { breaksASearch } from '../../search/tuning/breakage.ts';
import { changeOfLine, lineOf, withMoreWords } from '../../search/tuning/closing-line.ts';
import { explainQuery, missingWords } from '../../search/why-not.ts';
import { partsOf, stemOf, stemsOf, wordsOf } from '../../search/words.ts';
import { ordinal, quote } from '../../shared/prose.ts';
import { DEFAULT_LIMIT } from '../../shared/search.ts';
import { EVIDENCE } from '../evidence.ts';
import { explainInPanel } from '../follow-ups.ts';
import type { Fix, Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';

const TOOLS_OF_A_VENDOR = 3;

const rival = tool({ name: 'parcels_late', description: 'Track each late parcel.', ...DEFERRED });

export const unfindableTool: Rule = {
  id: 'unfindable-tool',
  severity: 'warning',
  summary: `A deferred tool is not among the first ${DEFAULT_LIMIT} BM25 results for the words of its own name.`,
  why: 'Of all the advice that was measured, this alone predicted missed searches in every data set. BM25 reads `list_issues` as one word, so "list" and "issues" must stand in the text. A prefix that names the vendor, such as `slack_`, need not be among them. The fix writes the closing line of `toolwright tune`. The rule does not apply where there is only regex search or none, as in Converse or in a request without a search tool. A list in another format is checked as if all its tools were deferred.',
  evidence: EVIDENCE.searchModel,
  fixability: 'unsafe',
  samples: {
    bad: [BM25, tool({ description: 'Tells where a shipment is and when it arrives.', ...DEFERRED }), rival],
    good: [BM25, tool(DEFERRED), rival],
  },
  *checkWithIndex({ catalog, ownsCatalog, searcher, searches, searchesElsewhere, report }): Generator<void> {
    if (!ownsCatalog || !mayBeSearchedByWords(catalog)) return;
    yield* searcher.bm25.indexInSteps();
    const saved = [searches, ...searchesElsewhere.map((file) => file.searches)].flat();
    const withoutVendor = vendorRemover(catalog);
    for (const entry of catalog.entries) {
      if (!isHiddenUntilFound(catalog, entry) || hidesWords(entry)) continue;
      yield;
      const { index } = searcher.bm25;
      if (isFoundBy(index, partsOf(entry.name!).join(' '), entry)) continue;
      const query = partsOf(withoutVendor(entry.name!)).join(' ');
      if (isFoundBy(index, query, entry)) continue;
      const { rank, causes } = explainQuery(index, query, DEFAULT_LIMIT, entry);
      const outcome =
        rank === undefined
          ? `A search for ${quote(query)} does not find ${nameOf(entry)}.`
          : `${nameOf(entry)} ranks ${ordinal(rank)} for ${quote(query)}, and a search returns ${DEFAULT_LIMIT}.`;
      report({
        entry,
        path: ['name'],
        message: [outcome, ...causes].join(' '),
        fixes: () => addWords(searcher, entry, query, saved),
        followUp: explainInPanel({ mode: 'bm25', text: query }, entry.name!),
      });
    }
  },
};

/** A query of stop words alone can find nothing, which is no fault of the description. */
function isFoundBy(index: Bm25Index, query: string, entry: Entry): boolean {
  const stems = stemsOf(query);
  return stems.length === 0 || (index.standing(stems, entry)?.rank ?? Infinity) <= DEFAULT_LIMIT;
}

/** In `issues_list` the first word is the subject, unless most tools start with it. In `slack_post_message` it is not. */
function vendorRemover({ entries, tally }: Catalog): (name: string) => string {
  const byNamespace = Map.groupBy(entries, ({ name }) => name && namespaceOf(name));
  return (name) => {
    const namespace = namespaceOf(name);
    if (namespace === undefined) return name;
    const rest = name.slice(namespace.length);
    const sharers = byNamespace.get(namespace)!.length;
    const isOfMost = 2 * sharers > tally.custom.loaded + tally.custom.deferred;
    const isVendor = rest.startsWith('__') || (sharers >= TOOLS_OF_A_VENDOR && (isOfMost || partsOf(rest).length > 1));
    return isVendor ? rest : name;
  };
}

/** The words that seem to be missing may stand in what cannot be read. A manifest is judged by what it shows. */
function hidesWords({ unknown, tool }: Entry): boolean {
  return unknown.some((path) => path.at(-1) === 'description' || (path.length <= 3 && tool.input_schema !== undefined));
}

/** Offers the missing words, or failing that all of them once more, and only if the tool is then found and no search breaks. */
function addWords(searcher: Searcher, entry: Entry, query: string, saved: readonly SavedSearch[]): Fix[] {
  const position = searcher.catalog.entries.indexOf(entry);
  const all = [...new Set(wordsOf(query).filter(stemOf))];
  for (const words of [missingWords(searcher.bm25.index, query, entry), all].filter(({ length }) => length > 0)) {
    const changes = [changeOfLine(entry.description, withMoreWords(lineOf(entry.description), words))];
    const changed = searcher.catalog.with([{ entry, changes }]);
    if ('refused' in changed) return [];
    const after = new Searcher(changed, searcher);
    const rank = after.bm25.index.standing(stemsOf(query), changed.entries[position]!)?.rank;
    if (rank === undefined || rank > DEFAULT_LIMIT || breaksASearch(searcher, after, saved, words)) continue;
    return [
      {
        title: `Add ${quote(words.join(' '))} to the description's search terms (then ranks ${ordinal(rank)})`,
        changes,
      },
    ];
  }
  return [];
}
