import { basename, isAbsolute } from 'node:path';
import { isTool, labelOf, type Entry } from '../../model/entry.ts';
import { IS_A_LOCK, isLockFile, lockPathOf } from '../../shared/files.ts';
import type { ImportNote, ImportReport, ImportRequest, ImportSource } from '../../shared/import.ts';
import type { Refusal } from '../../shared/refusal.ts';
import { Draft, type TextEdit } from '../../text/edits.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { checkerOf } from '../check/checker.ts';
import { refusalToWrite, type FileEdit } from '../writing/file-edit.ts';
import { describeGone, describeUnrecorded, goneFrom } from './gone.ts';
import { followHandEdits } from './hand-edits.ts';
import { renewSources, takeIn } from './intake.ts';
import { digitRestorer } from './large-integers.ts';
import { editLock, readLock } from './lock.ts';
import { fixAsStrict, fixOffers, offersOf } from './offers.ts';
import { findOldNames } from './old-names.ts';
import { placeOffers } from './placing.ts';
import { planPruning } from './prune.ts';
import { readSource } from './read-source.ts';
import { hasDrift, summarizeNotes } from './summary.ts';
import { findSuppliers } from './suppliers.ts';
import { editTarget, notImported, refusalToImportInto } from './target.ts';

export interface Import extends ImportReport {
  edits: TextEdit[];
  /** To be written together with the catalog. */
  lockEdit: FileEdit;
}

/** Merges tools into a catalog, or into an empty document. What the catalog's author wrote stays. */
export function importTools(workspace: Workspace, target: Document, request: ImportRequest): Import | Refusal {
  const { failures = [], prune = false } = request;
  const lock = workspace.loadOrBlank(lockPathOf(target.path));
  const refusal = refusalToWrite(workspace, [target]) ?? refusalToImportInto(target);
  if (refusal) return refusal;
  const stored = readLock(lock);
  if ('refused' in stored) return notImported(target, stored.refused);

  const notes = failures.map(({ label, cause }): ImportNote => ({ kind: 'failed', subject: label, detail: cause }));
  const sources = request.sources.filter((source) => isMeant(source, target, notes));
  for (const source of sources) for (const note of source.notes ?? []) notes.push(note);
  const entries = entriesByLabel(target);
  const locked = followHandEdits(stored, entries, notes);
  const readings = sources.map((source) => readSource(workspace, target, source, notes));
  const suppliers = findSuppliers(workspace, target, readings, failures, locked, notes);
  const offers = suppliers.flatMap(offersOf);
  fixOffers(workspace, target, offers);
  const placements = placeOffers(offers, locked, entries, notes);
  const madeStrict = placements.filter(({ entry, offer }) => entry?.isStrict && !offer.tool.strict);
  fixAsStrict(
    workspace,
    target,
    madeStrict.map(({ offer }) => offer),
  );

  const intake = takeIn(target, placements, notes);
  const made = editTarget(target, intake.edits, intake.added);
  if ('refused' in made) return notImported(target, made.refused);
  const restoreDigits = digitRestorer(sources, notes);
  const draft = new Draft(target.buffer.text);
  draft.apply(made.map((edit) => ({ ...edit, text: restoreDigits(edit.text) })));
  let result = made.length > 0 ? target.withText(draft.text) : target;

  const { gone, uncompared } = goneFrom(suppliers, placements, notes);
  const stale = [...gone.keys()].filter(({ name }) => entries.has(name));
  const { edits: removals, obstacles } = planPruning(result, stale);
  for (const record of stale)
    notes.push(describeGone(record.name, gone.get(record)!, prune, obstacles.get(record.name)));
  if (prune && removals.length > 0) {
    draft.apply(removals);
    result = target.withText(draft.text);
  }

  const remaining = entriesByLabel(result);
  const ended = [...gone.keys()].filter(({ name }) => !remaining.has(name));
  const renewed = renewSources(locked, suppliers, intake, ended);
  const recorded = new Set(renewed.flatMap(({ tools }) => tools.map(({ name }) => name)));
  const unrecorded = result.entries
    .filter(({ kind }) => kind === 'custom')
    .map(labelOf)
    .filter((name) => !recorded.has(name));
  if (unrecorded.length > 0 && placements.some(({ entry, record }) => entry && !record))
    notes.push(describeUnrecorded(basename(target.path), unrecorded));
  const read = new Set(suppliers.map(({ earlier }) => earlier));
  const allNotes = [...notes, ...findOldNames(placements, remaining), ...remainingErrors(workspace, result)];
  return {
    edits: draft.edits,
    // A document that has no file has no place for a lock.
    lockEdit: {
      document: lock,
      edits: isAbsolute(lock.path) && offers.length > 0 ? editLock(lock, stored, renewed) : [],
    },
    notes: allNotes,
    summary: summarizeNotes(placements.length, allNotes),
    hasDrift: hasDrift(notes),
    prunable: prune ? 0 : stale.length - obstacles.size,
    uncompared,
    otherSources: locked.filter((source) => !read.has(source)).map(({ name }) => name),
  };
}

/** A folder, or a pattern of the shell's, may take in the catalog's own files. */
function isMeant({ label, path, origin }: ImportSource, target: Document, notes: ImportNote[]): boolean {
  const isInFolder = origin?.kind === 'path' && origin.path !== path;
  if (path === undefined || !isLockFile(path)) return !isInFolder || path !== target.path;
  if (!isInFolder) notes.push({ kind: 'warning', subject: label, detail: IS_A_LOCK });
  return false;
}

/** The first of each name. */
function entriesByLabel({ catalog }: Document): Map<string, Entry> {
  return new Map(
    catalog.entries
      .filter(isTool)
      .reverse()
      .map((entry) => [labelOf(entry), entry]),
  );
}

function remainingErrors(workspace: Workspace, result: Document): ImportNote[] {
  return checkerOf(workspace, result)
    .findings()
    .flatMap(({ severity, entry, message }): ImportNote[] =>
      severity === 'error' && entry ? [{ kind: 'error', subject: labelOf(entry), detail: message }] : [],
    );
}
