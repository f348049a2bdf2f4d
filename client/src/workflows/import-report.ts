import type { ImportReport } from '../../../server/src/shared/import.ts';

export function describeImport({ summary, notes }: ImportReport): string[] {
  return [...notes.map(({ kind, subject, detail }) => `${kind.padEnd(7)} ${subject}: ${detail}`), summary];
}
