import { moveBreakpoints } from '../../model/breakpoints.ts';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import { canDefer, deferChanges, loadChanges } from '../../model/deferral.ts';
import { isTool, type Entry } from '../../model/entry.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Document } from '../../workspace/document.ts';
import { editOf, type FileEdit } from '../writing/file-edit.ts';
import { NO_FLAGS } from './refusals.ts';

export function canToggle(entry: Entry, deferred: boolean): boolean {
  if (entry.loading === 'disabled') return false;
  return deferred ? entry.loading !== 'deferred' && canDefer(entry) : entry.loading !== 'loaded';
}

/** A breakpoint on a tool that is deferred here moves to the last one of its catalog that stays loaded. */
export function setDeferred(document: Document, entries: readonly Entry[], deferred: boolean): FileEdit | Refusal {
  const catalogs = [...new Set(entries.map((entry) => document.catalogHolding(entry)))];
  if (catalogs.some(({ isForeign }) => isForeign)) return { refused: NO_FLAGS };
  const flags = entries.map((entry): CatalogEdit => ({
    entry,
    changes: deferred ? deferChanges(entry) : loadChanges(entry),
  }));
  const chosen = new Set(entries);
  const moves = (deferred ? catalogs : []).flatMap((catalog) => {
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
  return editOf(document, [...flags, ...moves]);
}
