import { modelFor, toolTokens } from '../../budget/estimate.ts';
import type { Catalog } from '../../model/catalog.ts';
import { isTool, type Entry } from '../../model/entry.ts';
import { thousands } from '../../shared/prose.ts';
import type { ToolAddress } from '../../shared/protocol.ts';
import type { Document } from '../../workspace/document.ts';
import { canToggle } from '../deferral/toggle.ts';
import { addressOf } from './address.ts';

export interface Lens {
  offset: number;
  title: string;
  /** What a click does to the tool's loading, if anything. */
  toggle?: ToolAddress & { deferred: boolean };
}

/** An editor lays out every lens of a file, so a large catalog gets them only this far around the place in view. */
export const LENS_RADIUS = 300;

export function lensesOf(document: Document, around: number): Lens[] {
  const { source, buffer } = document;
  const center = document.countEntriesBefore(around);
  const lenses: Lens[] = [];
  let lastLine = -1;
  for (const entry of document.entries.slice(Math.max(0, center - LENS_RADIUS), center + LENS_RADIUS)) {
    if (!isTool(entry) || entry.builtIn?.search) continue;
    const { start: offset } = source.extentOf(entry);
    const { line } = buffer.positionAt(offset);
    // In a minified file they would all pile up on one line.
    if (line === lastLine) continue;
    lastLine = line;

    const catalog = document.catalogHolding(entry);
    const state = catalog.hasFlagFor(entry) ? entry.loading : undefined;
    const title = [describeCost(catalog, entry), state].filter(Boolean).join(', ');
    if (title) lenses.push({ offset, title });
    const deferred = entry.loading !== 'deferred';
    if (state && canToggle(document, entry, deferred))
      lenses.push({
        offset,
        title: deferred ? 'Defer' : 'Load up front',
        toggle: { ...addressOf(document, entry), deferred },
      });
  }
  return lenses;
}

function describeCost(catalog: Catalog, { kind, tool, unknown }: Entry): string | undefined {
  if (kind !== 'custom') return undefined;
  const tokens = thousands(toolTokens(tool, modelFor(catalog)));
  return unknown.length > 0 ? `at least ${tokens} tokens` : `≈${tokens} tokens`;
}
