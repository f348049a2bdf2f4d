import { resolve } from 'node:path';
import {
  addSearches,
  provenSearches,
  type SearchUse,
  describeSkipped,
  type LogReport,
} from '../../../../server/src/analysis.ts';
import { percent, plural, thousands } from '../../../../server/src/shared/prose.ts';
import { describeSearch } from '../../../../server/src/shared/search.ts';
import { openCatalog, openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { reportOnLogs } from '../read-logs.ts';
import { colors, inert, moreRows, note, orThrow, print, table, toJson } from '../terminal.ts';
import { writeEdits } from '../write.ts';

export interface LogsOptions extends WorkspaceOptions {
  saveSearches?: string;
  format: 'text' | 'json';
}

const SHOWN_ROWS = 20;

export async function logs(catalog: string, files: string[], options: LogsOptions): Promise<void> {
  const workspace = openWorkspace(options);
  const document = await openCatalog(workspace, catalog);
  const report = await reportOnLogs(document, files);
  print(options.format === 'json' ? [toJson(report)] : describeTraffic(report));
  if (options.saveSearches === undefined) return;

  const proven = provenSearches(document, report);
  const { edit, contradicted } = orThrow(addSearches(workspace, document, resolve(options.saveSearches), proven));
  writeEdits(workspace, [edit]);
  for (const search of contradicted)
    note(`The saved ${describeSearch(search)} was left as it is, since it rules out a tool that was called.`);
  const held = plural(proven.length - contradicted.length, 'search', 'searches');
  note(`${options.saveSearches} now holds ${held} that led to a call.`);
}

function describeTraffic({
  searches,
  errorCodes,
  namespaces,
  neverSurfaced,
  mostCalled,
  records,
}: LogReport): string[] {
  const section = (title: string, rows: string[][], numeric = [0]): string[] =>
    rows.length === 0
      ? []
      : [
          colors.bold(title),
          ...table(
            rows.slice(0, SHOWN_ROWS).map((row) => row.map(inert)),
            numeric,
          ),
          ...moreRows(rows.length - SHOWN_ROWS),
          '',
        ];
  const uses = (times: (use: SearchUse) => number): string[][] =>
    searches
      .filter((use) => times(use) > 0)
      .map((use) => [
        `${thousands(times(use))}×`,
        describeSearch(use.search),
        use.returned.map((name) => (use.called.includes(name) ? `${name} (called)` : name)).join(', '),
      ]);
  const total = searches.reduce((sum, { times }) => sum + times, 0);
  return [
    ...section(
      'Searches that led to a call',
      uses(({ times, foundNothing, ledToNoCall }) => times - foundNothing - ledToNoCall),
    ),
    ...section(
      'Searches that found nothing',
      uses(({ foundNothing }) => foundNothing),
    ),
    ...section(
      'Searches that led to no call',
      uses(({ ledToNoCall }) => ledToNoCall),
    ),
    ...section(
      'Errors',
      Object.entries(errorCodes).map(([code, count]) => [`${thousands(count)}×`, code]),
    ),
    ...section(
      'Miss rate by namespace',
      namespaces.map(({ name, searches: all, misses }) => [
        percent(misses / all),
        name,
        `${thousands(misses)} of ${thousands(all)}`,
      ]),
    ),
    ...section(
      'Never surfaced',
      neverSurfaced.map((name) => [name]),
      [],
    ),
    ...section(
      'Most called: keep these loaded',
      mostCalled.map(({ name, calls }) => [`${thousands(calls)}×`, name]),
    ),
    `${plural(total, 'search', 'searches')} in ${plural(records.read, 'record')}. ${describeSkipped(records)}`,
  ];
}
