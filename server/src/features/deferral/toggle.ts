import { moveBreakpoints } from '../../model/breakpoints.ts';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import { canDefer, deferChanges, loadChanges, loadingInClient } from '../../model/deferral.ts';
import { isForMcpClient } from '../../model/dialect.ts';
import { isTool, type Entry } from '../../model/entry.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Document } from '../../workspace/document.ts';
import { editsFor, type FileEdit } from '../writing/file-edit.ts';
import { whyNoFlags } from './refusals.ts';

export function canToggle(document: Document, entry: Entry, deferred: boolean): boolean {
  const loading = loadingInClient(entry);
  if (loading === 'disabled' || !takesFlag(document, entry)) return false;
  const isWanted = deferred ? loading !== 'deferred' && canDefer(entry) : loading !== 'loaded';
  // In code, the flag may have no place or be shared.
  return isWanted && (!document.home.gathering || !('refused' in setDeferred(document, [entry], deferred)));
}

function takesFlag(document: Document, entry: Entry): boolean {
  return document.catalogHolding(entry).hasFlagFor(entry) || isForMcpClient(entry.dialect);
}

/** A breakpoint on a tool that is deferred here moves to the last one of its catalog that stays loaded. */
export function setDeferred(document: Document, entries: readonly Entry[], deferred: boolean): FileEdit[] | Refusal {
  const catalogs = [...new Set(entries.map((entry) => document.catalogHolding(entry)))];
  if (entries.some((entry) => !takesFlag(document, entry))) return { refused: whyNoFlags(document) };
  const flags = entries.map((entry): CatalogEdit => ({
    entry,
    changes: deferred ? deferChanges(entry) : loadChanges(entry),
  }));
  const chosen = new Set(entries);
  const moves = (deferred ? catalogs : [])
    .filter(({ tally }) => tally.withBreakpoint.length > 0)
    .flatMap((catalog) => {
      const target = catalog.entries.findLast(
        (entry) => isTool(entry) && entry.loading === 'loaded' && !chosen.has(entry),
      );
      return target
        ? moveBreakpoints(
            catalog,
            catalog.tally.withBreakpoint.filter((entry) => chosen.has(entry)),
            target,
          )
        : [];
    });
  return editsFor(document, [...flags, ...moves]);
}
