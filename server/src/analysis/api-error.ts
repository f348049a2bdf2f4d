import { looksBuiltIn } from '../api/tool-types.ts';
import type { Entry } from '../catalog/entry.ts';
import { plural, quote } from '../prose.ts';
import type { Refusal, Span } from '../protocol.ts';
import type { Report } from '../rules/rule.ts';
import { nameOf } from '../rules/support/wording.ts';
import type { Document } from './document.ts';
import { findingsOf, type Finding } from './findings.ts';
import { nameSpan } from './names.ts';

/** Finds what a 400 is about. The API's wording changes, so only the index and quoted names are relied on. */
export function locateApiError(
  document: Document,
  message: string,
): { span: Span; message: string; finding?: Finding } | Refusal {
  const { catalog, source } = document;
  const [, digits, steps = ''] = /\btools(?:\.|\[)(\d+)\]?((?:\.[\w$-]+)*)/.exec(message) ?? [];
  const named = Array.from(message.matchAll(/['"`]([\w.-]+)\\?['"`]/g), ([, name]) =>
    catalog.indexByName.get(name!),
  ).find((index) => index !== undefined);
  const index = digits === undefined ? named : Number(digits);
  const entry = catalog.entries[index ?? -1];
  if (index !== undefined && !entry) {
    return {
      refused: `The error is about the tool at index ${index}, but this catalog has only ${plural(catalog.entries.length, 'entry', 'entries')}. It is not the list that was sent.`,
    };
  }

  // The API puts the entry's type between the index and the field.
  const field = steps.split('.').find((step) => step !== '' && step !== 'custom' && !looksBuiltIn(step));
  const words = new Set(wordsIn(message));
  const fit = ({ found }: Finding): number => {
    const { rule, report } = found.judged;
    const known = wordsIn(rule.apiMessage ?? '');
    const likeness = known.filter((word) => words.has(word)).length / (known.length || 1);
    const isAtPlace = entry
      ? field === undefined || concerns(report, field, entry)
      : found.entry === undefined && report.path.length > 0 && message.includes(report.path.slice(0, 2).join('.'));
    return isAtPlace ? 1 + likeness : likeness >= (entry ? 0.9 : 0.5) ? likeness : 0;
  };
  const refusals = findingsOf(document).filter(({ found }) => found.judged.rule.severity === 'error');
  const isError = ({ severity }: Finding): number => Number(severity === 'error');
  const [best] = refusals
    .filter((finding) => (!entry || finding.found.entry === index) && fit(finding) > 0)
    .sort((a, b) => isError(b) - isError(a) || fit(b) - fit(a));
  if (best) return { span: best.span, message: best.message, finding: best };
  if (!entry) {
    const found = refusals.length > 0 ? "reads like none of this file's findings" : 'this file has no errors';
    return { refused: `The message names no tool, and ${found}. A spend limit, for one, also answers with a 400.` };
  }
  const place = field === undefined ? nameOf(entry) : `the ${quote(field)} of ${nameOf(entry)}`;
  return {
    span: nameSpan(source, index!),
    message: `The error is about ${place}, in which Toolwright finds nothing that the API refuses. Check that this is the list that was sent.`,
  };
}

/** A field that is missing may be there under a wrong key. */
function concerns({ path, anchor }: Report, field: string, { tool }: Entry): boolean {
  const isWrongKey = path.length === 1 && anchor === 'key';
  return (
    path.length === 0 || path[0] === field || (isWrongKey && (field === 'input_schema' || !Object.hasOwn(tool, field)))
  );
}

/** Short words are in every message. */
function wordsIn(message: string): string[] {
  return message.toLowerCase().match(/\w{4,}/g) ?? [];
}
