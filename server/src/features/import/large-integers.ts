import type { ImportNote, ImportSource } from '../../shared/import.ts';
import { listOf } from '../../shared/prose.ts';

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/gi;

/** Parsing rounds a bound such as 2^63 - 1. The function that this returns gives JSON text those digits back. */
export function digitRestorer(
  sources: readonly Pick<ImportSource, 'label' | 'text'>[],
  notes: ImportNote[],
): (json: string) => string {
  const byRounded = new Map<string, string | undefined>();
  for (const { label, text } of sources) {
    for (const literal of new Set(text.match(/(?<=[:,[]\s{0,99})-?\d[\d.]*e\+?\d{3,}(?=\s*[,\]}])/gi)))
      if (!Number.isFinite(Number(literal)))
        notes.push({
          kind: 'skipped',
          subject: label,
          detail: `the number ${literal}, which is too large and became null`,
        });
    for (const literal of new Set(text.match(/(?<=[:,[=(]\s{0,99})-?\d[\d.]{15,}(?![\d.e])/gi))) {
      const rounded = String(Number(literal));
      const other = byRounded.has(rounded) ? byRounded.get(rounded) : literal;
      byRounded.set(rounded, other === literal ? literal : undefined);
      if (other === undefined || other === literal) continue;
      const detail = `the last digits of ${listOf([other, literal])}, which both became ${rounded}`;
      notes.push({ kind: 'skipped', subject: label, detail });
    }
  }
  return (json) =>
    byRounded.size > 0 ? json.replace(STRING_OR_NUMBER, (token) => byRounded.get(token) ?? token) : json;
}
