import type { Entry } from '../model/entry.ts';
import type { Verdict } from '../shared/preview.ts';
import { listOf, ordinal, plural, quote } from '../shared/prose.ts';
import { DEFAULT_LIMIT, type Search } from '../shared/search.ts';
import type { Bm25Index } from './bm25/bm25-index.ts';
import { isSearchable, visitFields } from './fields.ts';
import type { PythonPattern } from './regex/python/pattern.ts';
import type { RegexIndex } from './regex/regex-index.ts';
import { whyNotOffline, type Searcher } from './searcher.ts';
import { isAscii, partsOf, stemOf, stemsOf, UNSPACED_SCRIPT, wordsOf } from './words.ts';

const NAMED_RIVALS = 3;
/** Against the average length. */
const DILUTING_LENGTH = 1.3;

interface Explanation {
  rank: number | undefined;
  causes: string[];
}

/** Where a tool stands in a search and, if it is not returned, why. */
export function whyNot(searcher: Searcher, search: Search, name: string): Verdict {
  const entry = searcher.catalog.named(name);
  if (!entry || !isSearchable(entry))
    return { name, returned: false, summary: `No tool is named ${quote(name)}.`, causes: [] };
  const limit = search.limit ?? DEFAULT_LIMIT;
  const result =
    whyNotOffline(search) ??
    (search.mode === 'bm25'
      ? explainQuery(searcher.bm25.index, search.text, limit, entry)
      : searcher.regex.withPattern(search.text, (pattern, fields) =>
          explainPattern(searcher.catalog.entries, fields, pattern, limit, entry),
        ));
  if ('status' in result) return { name, returned: false, summary: result.message, causes: [] };

  const { rank, causes } = result;
  if (rank === undefined) return { name, returned: false, summary: `${quote(name)} does not match.`, causes };
  const returned = rank <= limit;
  return {
    name,
    rank,
    returned,
    causes,
    summary: `${quote(name)} ${returned ? `is returned, at rank ${rank}` : `ranks ${ordinal(rank)}, past the limit of ${limit}`}.`,
  };
}

export function explainQuery(index: Bm25Index, query: string, limit: number, entry: Entry): Explanation {
  const stems = stemsOf(query);
  if (stems.length === 0) return { rank: undefined, causes: ['Every word of the query is a stop word.'] };
  const standing = index.standing(stems, entry);
  if (standing && standing.rank <= limit) return { rank: standing.rank, causes: [] };

  const missing = missingWords(index, query, entry);
  const buried = findBuried(entry, missing);
  const absent = missing.filter((word) => !buried.has(word));
  const causes = [...new Set(buried.values())].map((place) => {
    const words = missing.filter((word) => buried.get(word) === place);
    const verb = words.length === 1 ? 'stands' : 'stand';
    return `${listOf(words.map(quote))} ${verb} only inside ${place}, which BM25 reads as one word.`;
  });
  if (absent.length > 0)
    causes.push(
      standing || buried.size > 0
        ? `It lacks ${listOf(absent.map(quote))}.`
        : 'It has no word in common with the query.',
    );
  if (!standing) return { rank: undefined, causes };

  const length = index.lengthOf(entry);
  if (length > DILUTING_LENGTH * index.averageLength) {
    const part = wordsOf(entry.description ?? '').length * 2 > length ? 'description' : 'schema';
    causes.push(
      `Its long ${part} dilutes each match: ${length} words, against an average of ${Math.round(index.averageLength)}.`,
    );
  }
  if (standing.rank - standing.tiedAhead <= limit) {
    causes.push(`It ties with ${plural(standing.tiedAhead, 'tool')} earlier in the list, and ties go by list order.`);
  }
  const rivals = index
    .search(stems, Math.min(NAMED_RIVALS, standing.rank - 1))
    .best.map((rival) => quote(rival.entry.name));
  causes.push(`It is outranked by ${listOf(rivals, standing.rank - 1)}.`);
  return { rank: standing.rank, causes };
}

/** The words of a query that count and that the entry does not hold. */
export function missingWords(index: Bm25Index, query: string, entry: Entry): string[] {
  return [...new Set(wordsOf(query.toLowerCase()))].filter((word) => {
    const stem = stemOf(word);
    return stem !== undefined && !index.holds(entry, stem);
  });
}

/** Which of the words a person would see in the tool, and inside what. */
function findBuried(entry: Entry, words: readonly string[]): Map<string, string> {
  const buried = new Map<string, string>();
  const stems = words.map(stemOf);
  // A stem keeps the start of its word, so text without that start cannot hide the word.
  const starts = stems.map((stem) => stem!.slice(0, Math.max(2, stem!.length - 2)));
  visitFields(entry.tool, (text, kind) => {
    if (buried.size === words.length || text === 'input_schema') return;
    const lower = text.toLowerCase();
    words.forEach((word, index) => {
      if (buried.has(word) || !lower.includes(starts[index]!)) return;
      const holds = (compound: string): boolean =>
        !isAscii(word) && UNSPACED_SCRIPT.test(word)
          ? compound.includes(word)
          : compound.toLowerCase().includes(starts[index]!) &&
            partsOf(compound).some((part) => stemOf(part) === stems[index]);
      const compound = wordsOf(text).find(holds);
      if (compound) buried.set(word, kind === 'name' ? 'its name' : quote(compound));
    });
  });
  return buried;
}

function explainPattern(
  entries: readonly Entry[],
  fields: RegexIndex,
  pattern: PythonPattern,
  limit: number,
  entry: Entry,
): Explanation {
  const position = entries.indexOf(entry);
  if (!fields.matches(pattern, position, 'documented')) {
    const cause = fields.matches(pattern, position, 'rest')
      ? "The pattern matches only in parts of its schema that are not documented to be searched, such as an enum's values."
      : 'The pattern matches none of its name, its description, and the names and descriptions of its arguments.';
    return { rank: undefined, causes: [cause] };
  }
  const ahead = fields.find(pattern).filter((other) => other < position);
  const names = listOf(
    ahead.slice(0, NAMED_RIVALS).map((other) => quote(entries[other]!.name)),
    ahead.length,
  );
  return {
    rank: ahead.length + 1,
    causes: ahead.length < limit ? [] : [`Matches come in list order, and it stands behind ${names}.`],
  };
}
