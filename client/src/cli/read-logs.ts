import { reportTraffic, Traffic, type Document, type TrafficReport } from '../../../server/src/analysis.ts';
import { plural, thousands } from '../../../server/src/shared/prose.ts';
import { streamOf, tiesOf } from './logs/ids.ts';
import { readRecords } from './logs/records.ts';
import { Streams } from './logs/streams.ts';
import { unwrap, type Found } from './logs/unwrap.ts';
import { fail, note } from './terminal.ts';

type RecordCounts = Record<'read' | 'malformed' | 'unrelated', number>;

export interface LogReport extends TrafficReport {
  records: RecordCounts;
  streams: { cutOff: number; strayEvents: number };
}

/**
 * The one way from the paths of logs to a report. It says what could not be read or tied, and sets the exit code if
 * traffic was lost. Throws if the logs hold no traffic at all.
 */
export async function reportOnLogs(catalog: Document, files: readonly string[]): Promise<LogReport> {
  const traffic = new Traffic();
  const streams = new Streams();
  const records = { read: 0, malformed: 0, unrelated: 0 };
  const withoutTraffic = new Map<string, typeof note>();
  for (const file of files) {
    const { read, malformed, unrelated } = await readLog(file, traffic, streams);
    // JSON about other things has been read, but text that is not JSON may be traffic in an unknown form.
    if (read === 0 && malformed + unrelated > 0) withoutTraffic.set(file, unrelated > 0 ? note : fail);
    records.read += read;
    records.malformed += malformed;
    records.unrelated += unrelated;
  }
  streams.end();
  if (records.read === 0)
    throw new Error(`Found no request or response of the Messages API. ${describeSkipped(records)}`);
  for (const [file, say] of withoutTraffic) say(`${file}: It holds no request or response of the Messages API.`);

  const { cutOff, strayEvents } = streams;
  const report = { records, streams: { cutOff, strayEvents }, ...reportTraffic(catalog, traffic) };
  noteGaps(report);
  return report;
}

export function describeSkipped({ malformed, unrelated }: RecordCounts): string {
  return `Skipped ${thousands(malformed)} malformed and ${thousands(unrelated)} unrelated.`;
}

async function readLog(file: string, traffic: Traffic, streams: Streams): Promise<RecordCounts> {
  const counts = { read: 0, malformed: 0, unrelated: 0 };
  const losses = { first: '', count: 0 };
  let position = 0;
  const malformed = (loss: string | undefined): void => {
    counts.malformed++;
    if (loss !== undefined && losses.count++ === 0) losses.first = loss;
  };
  const take = ({ ids, history, message, event, error }: Found, at: number): void => {
    if (error) traffic.addError(error.type, error.requestId);
    else if (event)
      streams.add(event, streamOf(ids), file, (whole) =>
        traffic.add({ history, message: whole }, tiesOf(ids, file, at)),
      );
    else traffic.add({ history, message }, tiesOf(ids, file, at));
  };
  await readRecords(file, {
    malformed,
    record(record) {
      position++;
      const found = unwrap(record);
      for (const each of found) if (!each.isDamaged) take(each, position);
      const isDamaged = found.some((each) => each.isDamaged);
      if (isDamaged) malformed(`record ${position} has a body that is not valid JSON`);
      if (found.some(({ history, message, event, error }) => history ?? message ?? event ?? error)) counts.read++;
      else if (!isDamaged) counts.unrelated++;
    },
  });
  const more = losses.count > 1 ? `, and ${plural(losses.count - 1, 'other record')} could not be read` : '';
  if (losses.count > 0) fail(`${file}: Some traffic is missing from the report, since ${losses.first}${more}.`);
  return counts;
}

function noteGaps({ streams: { cutOff, strayEvents }, untied: { calls, results } }: LogReport): void {
  if (strayEvents > 0)
    fail(
      `Skipped ${plural(strayEvents, 'streamed event')} of streams that are incomplete, or mixed with no request id.`,
    );
  if (cutOff > 0) note(`${plural(cutOff, 'stream')} broke off, and only the blocks before the break count.`);
  if (calls > 0)
    note(`No id ties ${plural(calls, 'call')} to a search, so some searches may have led to more calls than is shown.`);
  if (results > 0) note(`Skipped ${plural(results, 'search result')} whose search the logs do not show.`);
}
