import { reportTraffic, Traffic, type Document, type TrafficReport } from '../../../server/src/analysis.ts';
import { thousands } from '../../../server/src/shared/prose.ts';
import { readRecords } from './log-records.ts';

export interface LogReport extends TrafficReport {
  records: Record<'read' | 'malformed' | 'unrelated', number>;
}

/** The one way from the paths of logs to a report. Throws if they hold no traffic at all. */
export async function reportOnLogs(catalog: Document, files: readonly string[]): Promise<LogReport> {
  const traffic = new Traffic();
  const records = { read: 0, malformed: 0, unrelated: 0 };
  for (const file of files)
    await readRecords(
      file,
      (record) => records[record === undefined ? 'malformed' : traffic.add(record) ? 'read' : 'unrelated']++,
    );
  if (records.read === 0)
    throw new Error(`Found no request or response of the Messages API. ${describeSkipped(records)}`);
  return { records, ...reportTraffic(catalog, traffic) };
}

export function describeSkipped({ malformed, unrelated }: LogReport['records']): string {
  return `Skipped ${thousands(malformed)} malformed and ${thousands(unrelated)} unrelated.`;
}
