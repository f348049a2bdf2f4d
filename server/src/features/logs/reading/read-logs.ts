import { plural } from '../../../shared/prose.ts';
import { describeSystemError } from '../../../shared/system-error.ts';
import type { Document } from '../../../workspace/document.ts';
import { describeSkipped, type GapListener, type Log, type LogReport, type RecordCounts } from '../logs.ts';
import { reportTraffic } from '../report.ts';
import { Traffic } from '../traffic.ts';
import { streamOf, tiesOf } from './ids.ts';
import { readRecords } from './records.ts';
import { Streams } from './streams.ts';
import { unwrap, type Found } from './unwrap.ts';

/** The one way from logs to a report. Throws if one cannot be opened, or if they hold no traffic at all. */
export async function readLogs(catalog: Document, logs: readonly Log[], listener: GapListener): Promise<LogReport> {
  const traffic = new Traffic();
  const streams = new Streams();
  const records = { read: 0, malformed: 0, unrelated: 0 };
  const withoutTraffic = new Map<string, (gap: string) => void>();
  for (const log of logs) {
    const { read, malformed, unrelated } = await readLog(log, traffic, streams, listener);
    // JSON about other things has been read, but text that is not JSON may be traffic in an unknown form.
    if (read === 0 && malformed + unrelated > 0)
      withoutTraffic.set(log.name, unrelated > 0 ? listener.onRemark : listener.onLoss);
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
  noteGaps(report, listener);
  return report;
}

async function readLog(
  { name: file, open }: Log,
  traffic: Traffic,
  streams: Streams,
  listener: GapListener,
): Promise<RecordCounts> {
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
  await readRecords(open(), {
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
  }).catch((error: unknown) => {
    throw new Error(`${file}: ${describeSystemError(error)}`);
  });
  const more = losses.count > 1 ? `, and ${plural(losses.count - 1, 'other record')} could not be read` : '';
  if (losses.count > 0)
    listener.onLoss(`${file}: Some traffic is missing from the report, since ${losses.first}${more}.`);
  return counts;
}

function noteGaps(
  { streams: { cutOff, strayEvents }, untied: { calls, results } }: LogReport,
  { onLoss, onRemark }: GapListener,
): void {
  if (strayEvents > 0)
    onLoss(
      `Skipped ${plural(strayEvents, 'streamed event')} of streams that are incomplete, or mixed with no request id.`,
    );
  if (cutOff > 0) onRemark(`${plural(cutOff, 'stream')} broke off, and only the blocks before the break count.`);
  if (calls > 0)
    onRemark(
      `No id ties ${plural(calls, 'call')} to a search, so some searches may have led to more calls than is shown.`,
    );
  if (results > 0) onRemark(`Skipped ${plural(results, 'search result')} whose search the logs do not show.`);
}
