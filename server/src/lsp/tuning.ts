import type { CancellationToken, Connection } from 'vscode-languageserver/node';
import { editsOfTuning, refusalToWrite, reportTuning, runTuning, type Document } from '../analysis.ts';
import { TUNING_NOTIFICATION, type ResultOf } from '../shared/protocol.ts';
import type { TuningEdit } from '../shared/tuning.ts';
import type { Documents } from './documents.ts';

/** Each tool has edits of its own, so that the user can take one change and leave another. */
export async function proposeTuning(
  connection: Connection,
  documents: Documents,
  home: Document,
  token: CancellationToken,
): Promise<ResultOf<'toolwright/tune'>> {
  const { workspace } = documents;
  const tuning = await runTuning(workspace, home, {
    onStage: (stage) => void connection.sendNotification(TUNING_NOTIFICATION, { stage }),
    isCancelled: () => token.isCancellationRequested,
  });
  if ('refused' in tuning) return tuning;
  const report = reportTuning(tuning);
  const proposed: TuningEdit[] = [];
  const files = new Set<Document>();
  for (const change of report.changes) {
    const fileEdits = editsOfTuning(tuning, [change]);
    if ('refused' in fileEdits) return fileEdits;
    for (const { document, edits } of fileEdits) {
      const uri = documents.uriOf(document.path);
      files.add(document);
      proposed.push({
        name: change.name,
        uri,
        version: documents.get(uri)?.version,
        edits: edits.map((edit) => ({ range: document.buffer.rangeOf(edit), text: edit.text })),
      });
    }
  }
  return refusalToWrite(workspace, [...files]) ?? { report, edits: proposed };
}
