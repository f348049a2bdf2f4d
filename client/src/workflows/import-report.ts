import type { ImportNote, ImportReport } from '../../../server/src/shared/import.ts';

const KIND_WIDTH = 8;

export function describeImport({ summary, notes }: Pick<ImportReport, 'summary' | 'notes'>): string[] {
  // A line break in a tool's name must not pass for a line of the report.
  return [...notes.flatMap(describeNote), summary].map((line) => line.replace(/\r\n?|\n/g, '\\n'));
}

function describeNote({ kind, subject, detail, inCatalog, inSource }: ImportNote): string[] {
  const values = Object.entries({ 'catalog:': inCatalog, 'source: ': inSource }).flatMap(([side, value]) =>
    value === undefined ? [] : `${' '.repeat(KIND_WIDTH)}   ${side} ${JSON.stringify(value)}`,
  );
  return [`${kind.padEnd(KIND_WIDTH)} ${subject}: ${detail}`, ...values];
}
