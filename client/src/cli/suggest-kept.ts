// `toolwright defer --suggest`, which changes no file.
import { isLegalName, runTrials, suggestKept, type Document, type Workspace } from '../../../server/src/analysis.ts';
import { plural } from '../../../server/src/shared/prose.ts';
import type { KeepSuggestions } from '../../../server/src/shared/protocol.ts';
import { toInput } from './inputs.ts';
import { reportOnLogs } from './read-logs.ts';
import { colors, fail, inert, note, table } from './terminal.ts';

export async function findSuggestions(
  workspace: Workspace,
  catalog: Document,
  logs: readonly string[] | undefined,
): Promise<KeepSuggestions> {
  const { trials, problems } = await runTrials(workspace, catalog);
  for (const { document, message } of problems) fail(`${toInput(document).name}: ${message}`);
  const report = logs && (await reportOnLogs(catalog, logs));
  if (report?.records.malformed) note(`Skipped ${plural(report.records.malformed, 'malformed record')} in the logs.`);
  return suggestKept(catalog, trials, report?.mostCalled);
}

export function describeSuggestions(
  { tools, shortfall }: KeepSuggestions,
  hadLogs: boolean,
  canDefer: boolean,
): string[] {
  const names = tools.map(({ name }) => name);
  const rows = tools.map(({ name, tokens, reason }) => [inert(name), tokens ? plural(tokens, 'token') : '', reason]);
  return [
    ...(tools.length > 0 ? [colors.bold('Keep loaded'), ...table(rows, [1]), ''] : []),
    ...(shortfall ? [shortfall] : []),
    ...(hadLogs ? [] : ['Calls in real traffic are the best evidence. Add your logs with --logs.']),
    // Only a legal name is safe to paste into a shell.
    ...(canDefer && names.length > 0 && names.every(isLegalName)
      ? [`Nothing was changed. To apply this, run "toolwright defer" with --keep ${names.join(',')}`]
      : []),
  ];
}
