import { editsOfTuning, judgeTest, reportTuning, runTuning, suiteOf } from '../../server/src/analysis.ts';
import { BM25, DEFERRED, tool } from '../../server/src/rules/samples.ts';
import { edited, open } from './documents.js';

export const WATCHER = { onStage() {}, isCancelled: () => false };

/** Deferred tools, from their descriptions by their names. */
export const toolsFrom = (descriptions) => [
  BM25,
  ...Object.entries(descriptions).map(([name, description]) => tool({ name, description, ...DEFERRED })),
];

export const finds = (query, name, more) => ({ query, expect: [name], ...more });

/** The report, with each proposed line by its tool's name, and the text of the file once all are written. */
export async function tuned(content, options) {
  const document = content.workspace ? content : open(content, options);
  const tuning = await runTuning(document.workspace, document.home, WATCHER);
  if (tuning.refused) return tuning;
  const report = reportTuning(tuning);
  const edits = editsOfTuning(tuning, report.changes).flatMap((each) => each.edits);
  const lines = Object.fromEntries(report.changes.map(({ name, line }) => [name, line]));
  return { ...report, tuning, lines, text: edited(document, edits) };
}

export function statusesIn(content) {
  const document = open(content);
  const { workspace } = document;
  return suiteOf(workspace, { document }).tests.map(({ id }) => judgeTest(workspace, document, id).status);
}
