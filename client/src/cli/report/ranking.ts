import {
  stateOf,
  type Hit,
  type MarkedText,
  type QueryWord,
  type Ranking,
  type Verdict,
} from '../../../../server/src/shared/preview.ts';
import { ordinal, percent, plural, thousands } from '../../../../server/src/shared/prose.ts';
import { describeSearch } from '../../../../server/src/shared/search.ts';
import {
  describeChoice,
  describeCost,
  describeNoResult,
  type Exchange,
  type LiveOutcome,
} from '../../claude/outcome.ts';
import { colors, inert } from '../terminal.ts';

const OFFLINE = 'Predicted offline, from a model fitted to recorded searches. --live asks the API.';

function highlight({ text, marks }: MarkedText): string {
  // Cleaned piece by piece with no colour codes between, the pieces could join into something active again.
  if (!colors.isColorSupported) return inert(text);
  let at = 0;
  const parts = marks.map(
    ({ start, end }) => inert(text.slice(at, start)) + colors.yellow(inert(text.slice(start, (at = end)))),
  );
  return parts.join('') + inert(text.slice(at));
}

function describeHit(hit: Hit, explain: boolean): string[] {
  const { name, rank, score, nameMarks, description, matches } = hit;
  const facts = [stateOf(hit), ...(explain && score !== undefined ? [`score ${score.toFixed(2)}`] : [])];
  const why = (explain ? matches : []).map(({ word, share, field, excerpt }) => {
    const lead = word === undefined ? 'matches' : `${percent(share!).padStart(4)} ${inert(word)},`;
    return `     ${lead} ${colors.dim(`in the ${inert(field)}:`)} ${highlight(excerpt)}`;
  });
  const about = description.text && !explain ? [`     ${highlight(description)}`] : [];
  return [
    `${String(rank).padStart(3)}. ${colors.bold(highlight({ text: name, marks: nameMarks }))} ${colors.dim(facts.join(', '))}`,
    ...about,
    ...why,
  ];
}

export function describeRanking(ranking: Ranking, explain: boolean): string[] {
  const { tools, below, total, tiedOut, words, mightMatch, notes } = ranking;
  const wordList = (label: string, chosen: QueryWord[]): string[] =>
    chosen.length > 0 ? [`${label}: ${inert(chosen.map(({ word }) => word).join(', '))}`] : [];
  const section = (title: string, hits: Hit[]): string[] =>
    explain && hits.length > 0 ? ['', title, ...hits.flatMap((hit) => describeHit(hit, true))] : [];
  return [
    ...(tools.length > 0 ? tools.flatMap((hit) => describeHit(hit, explain)) : ['Nothing matches.']),
    ...section('Below the limit:', below),
    ...section('Might also match, if the whole schema is searched:', mightMatch),
    '',
    ...(total > tools.length
      ? [`The limit cut off ${thousands(total - tools.length)} of ${plural(total, 'match', 'matches')}.`]
      : []),
    ...(tiedOut > 0 ? [`${plural(tiedOut, 'more tool')} tied with the last result and lost by list order.`] : []),
    ...wordList('Dropped as stop words', explain ? words.filter(({ stem }) => stem === undefined) : []),
    ...wordList(
      'In no tool',
      words.filter((word) => word.stem !== undefined && word.tools === 0),
    ),
    ...notes.map(inert),
    colors.dim(OFFLINE),
  ];
}

export function describeVerdict({ summary, causes }: Verdict): string[] {
  return [colors.bold(inert(summary)), ...causes.map((cause) => `  - ${inert(cause)}`), ''];
}

export function describeLive(outcome: LiveOutcome & Exchange, offline: readonly string[] | undefined): string[] {
  const row = (name: string, index: number): string => {
    const predicted = offline ? offline.indexOf(name) : index;
    return `${String(index + 1).padStart(3)}. ${colors.bold(inert(name))}${predicted === index ? '' : colors.yellow(predicted < 0 ? ' not predicted' : ` predicted ${ordinal(predicted + 1)}`)}`;
  };
  const listed = (names: readonly string[]): string[] => (names.length > 0 ? names.map(row) : ['Nothing matched.']);
  const cost = ['', colors.dim(inert(describeCost(outcome)))];
  if (outcome.status === 'ok' && outcome.ran) {
    const { returned, ran, differs } = outcome;
    const missing = offline?.filter((name) => !returned.includes(name)) ?? [];
    return [
      ...(differs ? [colors.yellow(`Claude ran another search: ${inert(describeSearch(ran))}`)] : []),
      ...listed(returned),
      ...(missing.length > 0 ? [`Predicted but not returned: ${inert(missing.join(', '))}`] : []),
      ...cost,
    ];
  }
  return [
    ...outcome.searches.flatMap((ran) => [
      `Claude searched with ${inert(describeSearch(ran.search))}`,
      ...(ran.returned ? listed(ran.returned) : [`  It ${inert(describeNoResult(ran))}`]),
    ]),
    ...(outcome.status === 'stopped' ? [] : [describeChoice(outcome, (name) => colors.bold(inert(name))).join('')]),
    ...cost,
  ];
}
