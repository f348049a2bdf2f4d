import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { labelOf } from '../catalog/entry.ts';
import { valueAt, type Path } from '../catalog/json.ts';
import { toTextEdits, type CatalogEdit } from '../edit/catalog-edit.ts';
import { applyEdits, type TextEdit } from '../edit/text-edit.ts';
import { listOf, plural, thousands } from '../prose.ts';
import type { ImportNote, ImportReport, ImportSource, JsonObject, Refusal } from '../protocol.ts';
import { withoutClashes } from './clashes.ts';
import { Document } from './document.ts';
import { refusalToWrite } from './file-edit.ts';
import { fixAll } from './fix-all.ts';
import { readSource, type Incoming } from './import-source.ts';
import { digitRestorer } from './large-integers.ts';
import { findGone, mergeTool } from './merge.ts';
import { whyNotDeferrable } from './set-up-search.ts';

/** Merges tools into a catalog, or into an empty document. What the catalog's author wrote stays, and nothing is removed. */
export function importTools(
  target: Document,
  sources: readonly ImportSource[],
  failures: readonly ImportNote[] = [],
): (ImportReport & { edits: TextEdit[] }) | Refusal {
  const { source, catalog } = target;
  const refusal = refusalToWrite([target]);
  if (refusal) return refusal;
  const emptyList = findEmptyList(target);
  const refused = emptyList ? undefined : whyNoTarget(target);
  if (refused) return { refused: `Nothing was imported into ${basename(target.path)}. ${refused}` };

  const notes = [...failures];
  const incoming = applySafeFixes(
    target,
    withoutClashes(
      catalog,
      sources.flatMap((each) => readSource(target, each, notes)),
      notes,
    ),
    notes,
  );
  const edits: CatalogEdit[] = [];
  const added: JsonObject[] = [];
  const labels = new Set(catalog.typed.map(labelOf));
  for (const { tool, source: from } of incoming) {
    const name = labelOf({ tool });
    const existing = catalog.named(name);
    if (existing?.kind === 'custom') edits.push({ entry: existing.index, changes: mergeTool(existing, tool, notes) });
    else if (!existing && !labels.has(name)) {
      const joinsDeferred =
        catalog.searchTools.length > 0 && tool.input_schema && !tool.cache_control && !target.settings.isKept(name);
      added.push(joinsDeferred ? { ...tool, defer_loading: true } : tool);
      notes.push({ kind: 'new', subject: name, detail: `from ${from.label}` });
    }
  }
  notes.push(...findGone(catalog, incoming));

  const restoreDigits = digitRestorer(sources, notes);
  const made = emptyList
    ? fillEmptyList(target, emptyList, added)
    : toTextEdits(source, [...edits, { add: added, at: 'last' }]);
  if ('refused' in made) return made;
  const textEdits = made.map((edit) => ({ ...edit, text: restoreDigits(edit.text) }));
  notes.push(...remainingErrors(target.withText(applyEdits(source.buffer.text, textEdits))));
  return { edits: textEdits, notes, summary: summarizeNotes(incoming.length, notes) };
}

function whyNoTarget(target: Document): string | undefined {
  if (target.role !== 'catalog') return 'It holds something other than a catalog.';
  if (target.catalog.isForeign) return 'It is not in the Anthropic format, so choose another file to import into.';
  if (target.source.isSingleTool && !target.isJsonLines)
    return 'It holds one tool, so choose another file to import into.';
  return whyNotDeferrable(target);
}

/** An empty list does not show that it is meant for tools, so it is no catalog yet. */
function findEmptyList({ source }: Document): Path | undefined {
  if (source.list) return undefined;
  return source.buffer.text.trim() === ''
    ? []
    : [[], ['tools']].find((path) => isDeepStrictEqual(valueAt(source.frame.value, path), []));
}

function fillEmptyList({ source, isJsonLines }: Document, path: Path, tools: JsonObject[]): TextEdit[] | Refusal {
  const { text } = source.buffer;
  if (tools.length === 0) return [];
  if (text.trim() === '') {
    const written = isJsonLines
      ? tools.map((tool) => JSON.stringify(tool)).join('\n')
      : JSON.stringify(tools, undefined, 2);
    return [{ start: 0, end: text.length, text: `${written}\n` }];
  }
  return toTextEdits(source, [{ file: [{ op: 'append', path, value: tools[0]!, more: tools.slice(1) }] }]);
}

function applySafeFixes(target: Document, incoming: readonly Incoming[], notes: ImportNote[]): Incoming[] {
  // A tool that its author has made strict needs the fixes for strict schemas too.
  const asMerged = ({ tool }: Incoming): JsonObject =>
    target.catalog.named(labelOf({ tool }))?.isStrict ? { ...tool, strict: true } : tool;
  const { result, applied } = fixAll(
    new Document(target.workspace, target.path, JSON.stringify(incoming.map(asMerged))),
  );
  for (const { entry, message, title } of applied)
    notes.push({
      kind: 'fixed',
      subject: labelOf(incoming[entry ?? 0]!),
      detail: `${message} Fix: ${title}.`,
    });
  return incoming.map(({ tool, source }, index) => ({ tool: result.source.entries[index]?.tool ?? tool, source }));
}

function remainingErrors({ checker, source }: Document): ImportNote[] {
  const errors = checker.found().filter(({ judged, entry }) => judged.severity === 'error' && entry !== undefined);
  return errors.map(({ judged, entry }) => ({
    kind: 'error',
    subject: labelOf(source.entries[entry!]!),
    detail: judged.report.message,
  }));
}

function summarizeNotes(count: number, notes: readonly ImportNote[]): string {
  const words = {
    new: 'new',
    changed: 'changed',
    gone: 'gone',
    fixed: 'fixed',
    clash: 'clashing',
    error: 'with errors left',
  };
  const subjectsOf = (kind: string): Set<string> =>
    new Set(notes.filter((note) => note.kind === kind).map(({ subject }) => subject));
  const parts = Object.entries(words).flatMap(([kind, word]) => {
    const subjects = subjectsOf(kind);
    return subjects.size === 0 ? [] : `${thousands(subjects.size)} ${word}`;
  });
  const failure = Object.entries({ failed: 'Could not import', skipped: 'Left out part of' })
    .map(([kind, words]) => {
      const labels = [...subjectsOf(kind)];
      return labels.length > 0 ? ` ${words} ${listOf(labels.slice(0, 5), labels.length)}.` : '';
    })
    .join('');
  return `Read ${plural(count, 'tool')}: ${parts.length > 0 ? parts.join(', ') : 'nothing has changed'}.${failure}`;
}
