import type { ImportNote } from '../../shared/import.ts';
import { listOf, plural, thousands } from '../../shared/prose.ts';

const COUNTED = {
  new: 'new',
  changed: 'changed',
  conflict: 'in conflict',
  gone: 'gone',
  removed: 'removed',
  fixed: 'fixed',
  clash: 'clashing',
  warning: 'with warnings',
  error: 'with errors left',
};
const NAMED = { failed: 'Could not import', skipped: 'Left out part of' };

export function summarizeNotes(count: number, notes: readonly ImportNote[]): string {
  const subjectsOf = (kind: string): string[] => [
    ...new Set(notes.filter((note) => note.kind === kind).map(({ subject }) => subject)),
  ];
  const parts = Object.entries(COUNTED).flatMap(([kind, word]) => {
    const { length } = subjectsOf(kind);
    return length === 0 ? [] : `${thousands(length)} ${word}`;
  });
  if (!hasDrift(notes)) parts.unshift('nothing has changed');
  const shortfalls = Object.entries(NAMED).flatMap(([kind, words]) => {
    const labels = subjectsOf(kind);
    return labels.length === 0 ? [] : `${words} ${listOf(labels.slice(0, 5), labels.length)}.`;
  });
  return [count > 0 ? `Read ${plural(count, 'tool')}: ${parts.join(', ')}.` : 'Read no tools.', ...shortfalls].join(
    ' ',
  );
}

export function hasDrift(notes: readonly ImportNote[]): boolean {
  return notes.some(({ kind }) => ['new', 'changed', 'conflict', 'gone', 'removed'].includes(kind));
}
