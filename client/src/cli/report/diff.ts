// A comparison for people: the same sections in a terminal and in a pull request.
import { listOf, plural, quote, thousands } from '../../../../server/src/shared/prose.ts';
import { SEARCH_FIELD } from '../../../../server/src/shared/search.ts';
import { colors, inert, toJson } from '../terminal.ts';
import {
  isGrave,
  isWorse,
  type CatalogChanges,
  type Changes,
  type DiffReport,
  type ReportedSearch,
  type Sides,
} from './diff-data.ts';
import { countFindings } from './findings.ts';
import type { LocatedFinding } from './located.ts';
import { asCode, asProse } from './markdown.ts';

interface Style {
  /** For a user's name, path or pointer. */
  name: (text: string) => string;
  /** For a search, which may hold spaces. */
  quoted: (text: string) => string;
  /** For sentences that may quote a user's text. */
  prose: (text: string) => string;
  heading: (text: string) => string;
  bullet: string;
  /** How many rows a section shows, and how many names a row. */
  rows: number;
  names: number;
  catalogs: number;
}

const TEXT: Style = {
  name: inert,
  quoted: (text) => inert(quote(text)),
  prose: inert,
  heading: colors.bold,
  bullet: '  ',
  rows: 50,
  names: 50,
  catalogs: 50,
};

const MARKDOWN: Style = {
  name: asCode,
  quoted: asCode,
  prose: asProse,
  heading: (text) => `**${text}**\n`,
  bullet: '- ',
  rows: 8,
  names: 10,
  catalogs: 4,
};

const SHOWN_DETAILS = 4;
const SHORT_COMMIT = 7;

export const DIFF_FORMATS = {
  text: (report: DiffReport): string[] =>
    paragraphs([...sections(report, TEXT), [colors.bold(verdictOn(report)), ...describeScope(report, TEXT)]]),
  markdown: (report: DiffReport): string[] =>
    paragraphs([
      [`### Toolwright: ${verdictOn(report)}`],
      describeScope(report, MARKDOWN),
      section('Not compared', report.unread, (gap) => describeGap(gap, MARKDOWN), MARKDOWN),
      ...sections(report, MARKDOWN),
    ]),
  json: (report: DiffReport): string[] => [toJson(report)],
};

function paragraphs(all: readonly string[][]): string[] {
  return [
    all
      .filter(({ length }) => length > 0)
      .map((lines) => lines.join('\n'))
      .join('\n\n'),
  ];
}

function verdictOn(report: DiffReport): string {
  const { findings, searches, unread } = report;
  const faults = [
    ...(searches.broken.length > 0 ? [plural(searches.broken.length, 'broken search', 'broken searches')] : []),
    ...countFindings(findings.new.filter(isGrave), 'new'),
  ];
  if (unread.length > 0)
    return `Not everything could be compared${isWorse(report) ? `, and the rest has ${listOf(faults)}` : ''}.`;
  return isWorse(report) ? `${listOf(faults)}.` : 'Nothing got worse.';
}

function describeScope(report: DiffReport, { name }: Style): string[] {
  const { base, catalogs, partlyKnown, searches, unread } = report;
  const commit = base?.commit.slice(0, SHORT_COMMIT) ?? '';
  const where = base?.isBehind ? ', where this branch left it' : '';
  const against = base && ` with ${name(base.ref)}${base.ref.startsWith(commit) ? '' : ` at ${name(commit)}`}${where}`;
  const sentences = [
    catalogs.length > 0 && `Compared ${plural(catalogs.length, 'catalog')}${against ?? ''}: ${describeTotals(report)}.`,
    partlyKnown > 0 && `${plural(partlyKnown, 'tool is', 'tools are')} only partly known, so a change may be hidden.`,
    searches.skipped > 0 && `${plural(searches.skipped, 'saved search', 'saved searches')} cannot be judged offline.`,
    base &&
      unread.length > 0 &&
      unread.every(({ side }) => side === 'before') &&
      `Only the base is at fault, so rely on ${name('toolwright check')} and ${name('toolwright test')} for this change.`,
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}

function describeTotals({ added, removed, changed }: Changes): string {
  const counts = Object.entries({ added, removed, changed }).filter(([, { length }]) => length > 0);
  const phrases = counts.map(
    ([verb, { length }], index) => `${index === 0 ? plural(length, 'tool') : thousands(length)} ${verb}`,
  );
  return listOf(phrases) || 'no tool changed';
}

function sections({ catalogs, findings, searches }: DiffReport, style: Style): string[][] {
  const changed = catalogs.filter(hasChanged);
  const hidden = changed.length - style.catalogs;
  const describe = (search: ReportedSearch): string => describeSearch(search, style);
  return [
    section('Broken searches', searches.broken, describe, style),
    findingsSection('New findings', findings.new, style),
    ...changed.slice(0, style.catalogs).map((catalog) => describeCatalog(catalog, style)),
    hidden > 0 ? [`${plural(hidden, 'more catalog')} changed; ${style.name('--format json')} lists all.`] : [],
    section('Mended searches', searches.mended, describe, style),
    findingsSection('Fixed findings', findings.fixed, style),
  ];
}

function section<Item>(
  title: string,
  items: readonly Item[],
  describe: (item: Item) => string,
  style: Style,
): string[] {
  return underHeading(title, someRows(items, describe, style), style);
}

function underHeading(title: string, rows: readonly string[], { heading, bullet }: Style): string[] {
  return rows.length > 0 ? [heading(title), ...rows.map((row) => bullet + row)] : [];
}

function someRows<Item>(items: readonly Item[], describe: (item: Item) => string, { rows, name }: Style): string[] {
  const more =
    items.length > rows ? [`and ${thousands(items.length - rows)} more; ${name('--format json')} lists all`] : [];
  return [...items.slice(0, rows).map(describe), ...more];
}

function someOf(texts: readonly string[], limit: number, show: (text: string) => string): string {
  return listOf(texts.slice(0, limit).map(show), texts.length);
}

function hasChanged({ before, after, added, removed, changed, tokens, upfrontTokens }: CatalogChanges): boolean {
  const costsOther = [tokens, upfrontTokens].some((count) => count.before !== count.after);
  return before !== after || added.length + removed.length + changed.length > 0 || costsOther;
}

function describeCatalog(catalog: CatalogChanges, style: Style): string[] {
  const { before, after, added, removed, changed, tokens, upfrontTokens } = catalog;
  const paths = [...new Set([before, after])].filter((path) => path !== null);
  const named = paths.map((path) => (path === '.' ? 'this folder' : style.name(path))).join(' → ');
  const state = before === null ? ' (new)' : after === null ? ' (deleted)' : '';
  const defers = tokens.before !== upfrontTokens.before || tokens.after !== upfrontTokens.after;
  const names = (verb: string, all: readonly string[]): string[] =>
    all.length > 0 ? [`${verb} ${someOf(all, style.names, style.name)}`] : [];
  const describeChange = ({ name, pointers }: Changes['changed'][number]): string =>
    `Changed ${style.name(name)}: ${someOf(pointers.map(abridge), SHOWN_DETAILS, style.name)}`;
  const rows = [
    ...names('Added', added),
    ...names('Removed', removed),
    ...someRows(changed, describeChange, style),
    `Estimated tokens: ${describeGrowth(tokens)}${defers ? ` in all, ${describeGrowth(upfrontTokens)} up front` : ''}`,
  ];
  return underHeading(`Tools in ${named}${state}`, rows, style);
}

/** Most changes are in arguments, whose pointers all start alike. */
function abridge(pointer: string): string {
  return pointer.replace(/^\/input_schema\/properties\//, '…/');
}

function describeGrowth({ before, after }: Sides<number>): string {
  if (before === after) return `still ${thousands(after)}`;
  return `${thousands(before)} → ${thousands(after)} (${after > before ? '+' : '-'}${thousands(Math.abs(after - before))})`;
}

function describeSearch({ file, line, search, isNew, reasons, displacedBy }: ReportedSearch, style: Style): string {
  const asked = search ? `${SEARCH_FIELD[search.mode]} ${style.quoted(search.text)}` : 'search';
  const displaced = displacedBy.length > 0 ? ` (displaced by ${someOf(displacedBy, SHOWN_DETAILS, style.quoted)})` : '';
  const why = reasons.length > 0 ? `: ${style.prose(reasons.join(' '))}` : '';
  return `${style.name(`${file}:${line}`)} ${isNew ? 'new ' : ''}${asked}${displaced}${why}`;
}

/** Notes and hints are only counted, so that they do not bury what matters. */
function findingsSection(title: string, findings: readonly LocatedFinding[], style: Style): string[] {
  const describe = ({ file, line, severity, message, rule }: LocatedFinding): string =>
    `${style.name(`${file}:${line}`)} ${severity}: ${style.prose(message)} (${rule})`;
  const advice = findings.filter((finding) => !isGrave(finding));
  const rules = [...new Set(advice.map(({ rule }) => rule))];
  const counted = advice.length > 0 ? [`${listOf(countFindings(advice))} (${rules.join(', ')})`] : [];
  return underHeading(title, [...someRows(findings.filter(isGrave), describe, style), ...counted], style);
}

function describeGap({ side, file, reason }: DiffReport['unread'][number], style: Style): string {
  return `${style.name(file)}, ${side} the change: ${style.prose(reason)}`;
}
