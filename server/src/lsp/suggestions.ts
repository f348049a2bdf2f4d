import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { loadLogReader, runTrials, suggestKept, type Document, type Workspace } from '../analysis.ts';
import { LOG_CHUNK_BYTES } from '../shared/files.ts';
import type { ResultOf } from '../shared/protocol.ts';
import { toPath } from './documents.ts';

/** Whatever cannot be read is named among the gaps, and the suggestions rest on the rest. */
export async function suggestFromEvidence(
  workspace: Workspace,
  catalog: Document,
  logUris: readonly string[],
): Promise<ResultOf<'toolwright/suggestKept'>> {
  const gaps: string[] = [];
  const onLoss = (gap: string): unknown => gaps.push(gap);
  const logs = logUris.map(toPath).map((path) => ({
    name: basename(path),
    open: () => createReadStream(path, { highWaterMark: LOG_CHUNK_BYTES }),
  }));
  const report =
    logs.length === 0
      ? undefined
      : await (
          await loadLogReader()
        )
          .readLogs(catalog, logs, { onLoss, onRemark() {} })
          .catch((error: Error) => void onLoss(error.message));
  const { trials, problems } = await runTrials(workspace, catalog);
  for (const { document } of problems) gaps.push(`${basename(document.path)} cannot be read.`);
  return { ...suggestKept(catalog, trials, report?.mostCalled), hasLogs: report !== undefined, gaps };
}
