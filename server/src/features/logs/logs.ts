// What those who read logs need to know. The reading itself is loaded only when it is wanted.
import { thousands } from '../../shared/prose.ts';
import type { TrafficReport } from './report.ts';

export interface Log {
  name: string;
  open: () => AsyncIterable<Buffer>;
}

/** Is told what could not be read or tied. */
export interface GapListener {
  /** Some traffic is missing from the report. */
  onLoss: (gap: string) => void;
  onRemark: (gap: string) => void;
}

export type RecordCounts = Record<'read' | 'malformed' | 'unrelated', number>;

export interface LogReport extends TrafficReport {
  records: RecordCounts;
  streams: { cutOff: number; strayEvents: number };
}

export function describeSkipped({ malformed, unrelated }: RecordCounts): string {
  return `Skipped ${thousands(malformed)} malformed and ${thousands(unrelated)} unrelated.`;
}
