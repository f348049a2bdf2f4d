import { plural } from '../prose.ts';
import type { Refusal, Span } from '../protocol.ts';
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

  const key = steps.split('.').find((step) => entry && Object.hasOwn(entry.tool, step));
  const words = new Set(message.toLowerCase().match(/\w+/g));
  const fit = ({ found: { judged } }: Finding): number =>
    (judged.severity === 'error' ? 100 : 0) +
    (judged.report.path[0] === key ? 20 : 0) +
    (judged.rule.apiMessage?.toLowerCase().match(/\w+/g) ?? []).filter((word) => words.has(word)).length;
  const candidates = findingsOf(document).filter(({ severity, found }) =>
    entry ? found.entry === index && found.judged.rule.severity === 'error' : severity === 'error',
  );
  const [best] = candidates.sort((a, b) => fit(b) - fit(a));
  if (best) return { span: best.span, message: best.message, finding: best };
  if (!entry)
    return {
      refused:
        'The message names no tool, and this catalog has no errors. A spend limit, for one, also answers with a 400.',
    };
  return {
    span: nameSpan(source, index!),
    message: `The error is about ${nameOf(entry)}, in which Toolwright finds nothing that the API refuses. Check that this is the list that was sent.`,
  };
}
