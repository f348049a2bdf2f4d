import {
  editsOfTuning,
  linesToWord,
  reportTuning,
  runTuning,
  withSentences,
  type Tuning,
} from '../../../../server/src/analysis.ts';
import { plural } from '../../../../server/src/shared/prose.ts';
import { describeTuning, type TuningReport } from '../../../../server/src/shared/tuning.ts';
import type { Api } from '../../claude/api.ts';
import { openCatalog, openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { connect, type LiveOptions } from '../live.ts';
import { STANDARD_INPUT } from '../read.ts';
import { colors, fail, inert, interruption, note, orThrow, print, toJson } from '../terminal.ts';
import { writeEdits } from '../write.ts';

export interface TuneOptions extends WorkspaceOptions, LiveOptions {
  write?: boolean;
  live?: boolean;
  format: 'text' | 'json';
}

/** A quicker run needs no word of its progress. */
const QUIET_MS = 1000;

export async function tune(path: string, options: TuneOptions): Promise<void> {
  const { write = false, live, format } = options;
  if (write && path === STANDARD_INPUT) throw new Error('"tune --write" edits a file in place, so it needs one.');
  const api = live ? await connect(options) : undefined;
  const workspace = openWorkspace(options);
  const home = await openCatalog(workspace, path);
  const offline = orThrow(
    await runTuning(workspace, home, {
      onStage: (stage) => performance.now() > QUIET_MS && note(`${stage}…`),
      // Ctrl+C simply ends the process, which has written nothing yet.
      isCancelled: () => false,
    }),
  );
  const tuning = api ? await wordedByClaude(api, offline) : offline;
  const report = reportTuning(tuning);
  if (write) writeEdits(workspace, orThrow(editsOfTuning(tuning, report.changes)));
  print(format === 'json' ? [toJson({ ...report, written: write })] : describe(report, write));
  if (write && report.unwritable.length > 0)
    fail(`${plural(report.unwritable.length, 'missed tool')} could not be changed.`);
}

async function wordedByClaude(api: Api, offline: Tuning): Promise<Tuning> {
  const tools = linesToWord(offline);
  if (tools.length === 0) return offline;
  note(`Asking ${api.model} to word ${plural(tools.length, 'line')}. This is billed.`);
  const { wordAsSentences } = await import('../../claude/word-lines.ts');
  const signal = interruption();
  const { sentences, problems } = await wordAsSentences(api, tools, signal);
  if (signal.aborted) throw new Error('Interrupted, so nothing was written.');
  for (const problem of problems) fail(problem);
  const tuning = withSentences(offline, sentences);
  const kept = tools.filter(
    ({ name }) => tuning.tuned.variant.lines.get(name) !== offline.tuned.variant.lines.get(name),
  );
  note(
    `${kept.length} of ${plural(tools.length, 'line')} passed the checks as a sentence. The held-out figure is that of the lists of words.`,
  );
  return tuning;
}

function describe(report: TuningReport, isWritten: boolean): string[] {
  const { changes, unwritable } = report;
  const outcome = isWritten
    ? `Changed ${plural(changes.length, 'description')}.`
    : 'Nothing was written. Read the lines, which may hold words of your users, and add --write to write them.';
  return [
    ...changes.flatMap(({ name, line, replaces }) => [
      colors.bold(inert(name)),
      ...(replaces === undefined ? [] : [colors.red(`  - ${inert(replaces)}`)]),
      colors.green(`  + ${inert(line)}`),
    ]),
    ...unwritable.flatMap(({ name, reason, line }) => [
      `${colors.bold(inert(name))} cannot be changed. ${inert(reason)}`,
      ...(line === undefined ? [] : [`  Try adding: ${inert(line)}`]),
    ]),
    ...(changes.length + unwritable.length > 0 ? [''] : []),
    ...describeTuning(report),
    ...(changes.length > 0 ? [outcome] : []),
  ];
}
