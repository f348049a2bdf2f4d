import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import { labelOf } from '../../model/entry.ts';
import { entriesOf } from '../../model/tool-list.ts';
import type { ImportNote, ImportReport, ImportSource } from '../../shared/import.ts';
import { fromPointer, valueAt, type JsonObject, type Path } from '../../shared/json.ts';
import { listOf, plural, thousands } from '../../shared/prose.ts';
import type { Refusal } from '../../shared/refusal.ts';
import { isData } from '../../sources/formats.ts';
import { JSON_FORMAT } from '../../sources/json/json-format.ts';
import type { Format } from '../../sources/source.ts';
import { applyEdits, type TextEdit } from '../../text/edits.ts';
import { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { checkerOf } from '../check/checker.ts';
import { applySafeFixes } from '../check/fix-all.ts';
import { whyNotDeferrable } from '../deferral/refusals.ts';
import { refusalToWrite } from '../writing/file-edit.ts';
import { withoutClashes } from './clashes.ts';
import { digitRestorer } from './large-integers.ts';
import { findGone, mergeTool } from './merge.ts';
import { readSource, type Incoming } from './read-source.ts';

/** Merges tools into a catalog, or into an empty document. What the catalog's author wrote stays, and nothing is removed. */
export function importTools(
  workspace: Workspace,
  target: Document,
  sources: readonly ImportSource[],
  failures: readonly ImportNote[] = [],
): (ImportReport & { edits: TextEdit[] }) | Refusal {
  const { source, buffer, catalog } = target;
  const refusal = refusalToWrite(workspace, [target]);
  if (refusal) return refusal;
  if (!isData(target.format)) return { refused: 'Tools are imported into a JSON or YAML file, not into code.' };
  const emptyList = findEmptyList(target);
  const refused = emptyList ? undefined : whyNoTarget(target);
  if (refused) return { refused: `Nothing was imported into ${basename(target.path)}. ${refused}` };

  const notes = [...failures, ...sources.flatMap((each) => each.notes ?? [])];
  const incoming = withSafeFixes(
    workspace,
    target,
    withoutClashes(
      catalog,
      sources.flatMap((each) => readSource(workspace, target, each, notes)),
      notes,
    ),
    notes,
  );
  const edits: CatalogEdit[] = [];
  const added: JsonObject[] = [];
  const labels = new Set(catalog.tally.typed.map(labelOf));
  for (const { tool, source: from } of incoming) {
    const name = labelOf({ tool });
    const existing = catalog.named(name);
    if (existing?.kind === 'custom') edits.push({ entry: existing, changes: mergeTool(existing, tool, notes) });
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
    : source.edit([...edits, { add: added, list: catalog.lists.at(-1)!, at: 'last' }]);
  if ('refused' in made) return made;
  const textEdits = made.map((edit) => ({ ...edit, text: restoreDigits(edit.text) }));
  notes.push(...remainingErrors(workspace, target.withText(applyEdits(buffer.text, textEdits))));
  return { edits: textEdits, notes, summary: summarizeNotes(incoming.length, notes) };
}

function whyNoTarget(target: Document): string | undefined {
  if (target.role !== 'catalog') return 'It holds something other than a catalog.';
  if (target.catalog.isForeign) return 'It is not in the Anthropic format, so choose another file to import into.';
  if (target.catalog.isSingleTool && !target.isJsonLines)
    return 'It holds one tool, so choose another file to import into.';
  return whyNotDeferrable(target);
}

/** An empty list does not show that it is meant for tools, so it is no catalog yet. */
function findEmptyList({ source, lists, isBlank }: Document): Path | undefined {
  if (isBlank) return [];
  if (entriesOf(lists).length > 0 || lists.length > 1) return undefined;
  return [[], ['tools']].find((path) => isDeepStrictEqual(valueAt(source.outer.value, path), []));
}

function fillEmptyList(target: Document, path: Path, tools: JsonObject[]): TextEdit[] | Refusal {
  const [value, ...more] = tools;
  if (!value) return [];
  if (target.isBlank)
    return [{ start: 0, end: target.buffer.length, text: (target.format as Format).write(tools, target.path) }];
  return target.source.edit([{ file: [{ op: 'append', path, value, more }] }]);
}

function withSafeFixes(
  workspace: Workspace,
  target: Document,
  incoming: readonly Incoming[],
  notes: ImportNote[],
): Incoming[] {
  // A tool that its author has made strict needs the fixes for strict schemas too.
  const asMerged = ({ tool }: Incoming): JsonObject =>
    target.catalog.named(labelOf({ tool }))?.isStrict ? { ...tool, strict: true } : tool;
  const { result, applied } = applySafeFixes(
    workspace,
    new Document(workspace, target.path, JSON.stringify(incoming.map(asMerged)), JSON_FORMAT),
  );
  for (const { subject, message, title } of applied)
    notes.push({
      kind: 'fixed',
      subject: labelOf(incoming[Number(fromPointer(subject)[0] ?? 0)]!),
      detail: `${message} Fix: ${title}.`,
    });
  return incoming.map(({ tool, source }, index) => ({ tool: result.entries[index]?.tool ?? tool, source }));
}

function remainingErrors(workspace: Workspace, result: Document): ImportNote[] {
  return checkerOf(workspace, result)
    .findings()
    .flatMap(({ severity, entry, message }): ImportNote[] =>
      severity === 'error' && entry ? [{ kind: 'error', subject: labelOf(entry), detail: message }] : [],
    );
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
