import { createReadStream } from 'node:fs';
import { loadLogReader, type Document, type LogReport } from '../../../server/src/analysis.ts';
import { LOG_CHUNK_BYTES } from '../../../server/src/shared/files.ts';
import { STANDARD_INPUT } from './read.ts';
import { fail, note } from './terminal.ts';

/** Says what could not be read or tied, and sets the exit code if traffic was lost. */
export async function reportOnLogs(catalog: Document, names: readonly string[]): Promise<LogReport> {
  const logs = names.map((name) => ({
    name,
    open: () => (name === STANDARD_INPUT ? process.stdin : createReadStream(name, { highWaterMark: LOG_CHUNK_BYTES })),
  }));
  return (await loadLogReader()).readLogs(catalog, logs, { onLoss: fail, onRemark: note });
}
