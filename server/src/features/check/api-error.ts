import { looksBuiltIn } from '../../api/tool-types.ts';
import type { Catalog } from '../../model/catalog.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import type { Report } from '../../rules/rule.ts';
import { plural, quote } from '../../shared/prose.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Place } from '../../shared/span.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { nameSpan } from '../editing/mentions.ts';
import { checkerOf } from './checker.ts';
import type { Finding } from './finding.ts';
import { placeAll, type PlacedFinding } from './placing.ts';
import { withTwins } from './twins.ts';

type Cause = { span: Place; message: string; finding?: PlacedFinding } | Refusal;

/** Finds what a 400 is about. In a file with several requests, that is the first with a fault that fits. */
export function locateApiError(workspace: Workspace, document: Document, message: string): Cause {
  const refusals = checkerOf(workspace, document)
    .findings()
    .filter(({ rule }) => rule.severity === 'error');
  const placed = placeAll(document, refusals.flatMap(withTwins));
  for (const catalog of document.catalogs) {
    const cause = locateIn(document, catalog, placed, message);
    if ('finding' in cause) return cause;
  }
  return locateIn(document, document.catalog, placed, message);
}

/** The API's wording changes, so only the index and quoted names are relied on. */
function locateIn(document: Document, catalog: Catalog, refusals: readonly PlacedFinding[], message: string): Cause {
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
  const fit = (finding: Finding): number => {
    const { rule, path } = finding;
    const known = wordsIn(rule.apiMessage ?? '');
    const likeness = known.filter((word) => words.has(word)).length / (known.length || 1);
    const isAtPlace = entry
      ? field === undefined || concerns(finding, field, entry)
      : !finding.entry && path.length > 0 && message.includes(path.slice(0, 2).join('.'));
    return isAtPlace ? 1 + likeness : likeness >= (entry ? 0.9 : 0.5) ? likeness : 0;
  };

  const isError = ({ severity }: Finding): number => Number(severity === 'error');
  const [best] = refusals
    .filter((finding) => (!entry || finding.entry === entry) && fit(finding) > 0)
    .sort((a, b) => isError(b) - isError(a) || fit(b) - fit(a));
  if (best) return { span: best.span, message: best.message, finding: best };
  if (!entry) {
    const found = refusals.length > 0 ? "reads like none of this file's findings" : 'this file has no errors';
    return { refused: `The message names no tool, and ${found}. A spend limit, for one, also answers with a 400.` };
  }
  const place = field === undefined ? nameOf(entry) : `the ${quote(field)} of ${nameOf(entry)}`;
  return {
    span: nameSpan(document, entry),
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
