import type { Entry } from '../model/entry.ts';
import type { Hit, Match, Preview, Ranking } from '../shared/preview.ts';
import { plural } from '../shared/prose.ts';
import { DEFAULT_LIMIT, type Search } from '../shared/search.ts';
import type { Span } from '../shared/span.ts';
import type { Bm25Index } from './bm25/bm25-index.ts';
import { hasStandInText, STAND_IN_NOTE, visitRankedText } from './bm25/stand-in.ts';
import { excerpt } from './excerpt.ts';
import { describeField, visitFields } from './fields.ts';
import { adviseOn } from './regex/pattern-advice.ts';
import type { PythonPattern } from './regex/python/pattern.ts';
import type { RegexIndex, Scope } from './regex/regex-index.ts';
import { whyNotOffline, type Searcher } from './searcher.ts';
import { stemFinder, stemOf, stemsOf, wordsOf } from './words.ts';

const SHOWN_BELOW = 3;
/** Finding where each word matched costs far more than ranking, and nobody reads ten thousand explanations. */
const MAX_EXPLAINED = 200;
const MAX_MARKS = 50;
const DESCRIPTION_LENGTH = 240;
const EXCERPT_LENGTH = 90;

type Named = Entry & { name: string };
type Marker = (text: string) => Span[];

export function preview(searcher: Searcher, search: Search): Preview {
  const limit = search.limit ?? DEFAULT_LIMIT;
  const result =
    whyNotOffline(search) ??
    (search.mode === 'bm25'
      ? previewQuery(searcher.bm25.index, search.text, limit)
      : searcher.regex.withPattern(search.text, (pattern, fields) =>
          previewPattern(searcher.catalog.entries, fields, pattern, limit),
        ));
  if (result.status !== 'ok') return result;

  const advice = search.mode === 'regex' && result.total === 0 ? adviseOn(search.text) : undefined;
  if (advice) result.notes.push(advice);
  const { typed, broken, partlyKnown } = searcher.catalog.tally;
  if (typed.some(({ kind }) => kind === 'toolset'))
    result.notes.push('The tools of toolsets are not in this preview, and can outrank these.');
  if (broken.length > 0) result.notes.push('Entries with a syntax error are left out.');
  if (partlyKnown.length > 0)
    result.notes.push(
      `${plural(partlyKnown.length, 'tool is', 'tools are')} only partly known, so the real ranking may differ.`,
    );
  return result;
}

function previewQuery(index: Bm25Index, query: string, limit: number): Ranking {
  const stems = stemsOf(query);
  const { best, total } = index.search(stems, limit + SHOWN_BELOW);
  const words = [...new Set(wordsOf(query.toLowerCase()))].map((word) => {
    const stem = stemOf(word);
    return { word, stem, tools: stem === undefined ? 0 : index.toolsWith(stem) };
  });
  const stemsIn = stemFinder(stems);
  const mark: Marker = (text) => stemsIn(text).map(({ start, end }) => ({ start, end }));

  const hits = best.map(({ entry, position, score }, ahead): Hit => {
    if (ahead >= MAX_EXPLAINED) return { ...toHit(entry, position, ahead), score };
    const places = new Map<string, Match & { count: number }>();
    visitRankedText(entry, (text, kind, argument) => {
      for (const { stem, start, end } of stemsIn(text)) {
        const place = places.get(stem);
        if (place) place.count++;
        else
          places.set(stem, {
            count: 1,
            field: describeField(kind, argument),
            excerpt: excerpt(text, [{ start, end }], EXCERPT_LENGTH),
          });
      }
    });
    const matches = [...places].map(([stem, { count, ...place }]) => {
      const weight = stems.filter((other) => other === stem).length * index.weigh(stem, count, index.lengthOf(entry));
      return { ...place, word: words.find((word) => word.stem === stem)!.word, share: weight / score };
    });
    return {
      ...toHit(
        entry,
        position,
        ahead,
        mark,
        matches.sort((a, b) => b.share - a.share),
      ),
      score,
    };
  });
  const tiedOut =
    best[limit] && best[limit].score === best[limit - 1]!.score
      ? index.standing(stems, best[limit - 1]!.entry)!.tiedBehind
      : 0;
  return {
    status: 'ok',
    tools: hits.slice(0, limit),
    below: hits.slice(limit),
    total,
    tiedOut,
    words,
    mightMatch: [],
    notes: best.some(({ entry }) => hasStandInText(entry)) ? [STAND_IN_NOTE] : [],
  };
}

function previewPattern(entries: readonly Entry[], fields: RegexIndex, pattern: PythonPattern, limit: number): Ranking {
  const mark: Marker = (text) => {
    const marks: Span[] = [];
    for (
      let found = pattern.find(text);
      found && found.end > found.start && marks.length < MAX_MARKS;
      found = pattern.find(text, found.end)
    )
      marks.push(found);
    return marks;
  };
  const explain =
    (scope: Scope) =>
    (position: number, ahead: number): Hit => {
      const entry = entries[position] as Named;
      if (ahead >= MAX_EXPLAINED) return toHit(entry, position, ahead);
      const matches: Match[] = [];
      visitFields(entry.tool, (text, kind, argument) => {
        if (matches.length > 0 || (kind === 'schema') !== (scope === 'rest') || !pattern.test(text)) return;
        matches.push({ field: describeField(kind, argument), excerpt: excerpt(text, mark(text), EXCERPT_LENGTH) });
      });
      return toHit(entry, position, ahead, mark, matches);
    };

  const found = fields.find(pattern);
  const hits = found.slice(0, limit + SHOWN_BELOW).map(explain('documented'));
  // Only a tool that stands before the cut-off could change the result.
  const cutOff = found[limit - 1] ?? entries.length;
  const mightMatch = fields
    .findInRest(pattern, DEFAULT_LIMIT, cutOff, new Set(found.slice(0, limit)))
    .map(explain('rest'));
  return {
    status: 'ok',
    tools: hits.slice(0, limit),
    below: hits.slice(limit),
    total: found.length,
    tiedOut: 0,
    words: [],
    mightMatch,
    notes: [],
  };
}

function toHit(
  { name, description = '', loading, builtIn }: Named,
  index: number,
  ahead: number,
  mark: Marker = () => [],
  matches: Match[] = [],
): Hit {
  return {
    name,
    index,
    rank: ahead + 1,
    deferred: loading === 'deferred',
    isSearchTool: builtIn?.search !== undefined,
    nameMarks: mark(name),
    description: excerpt(description, mark(description), DESCRIPTION_LENGTH),
    matches,
  };
}
