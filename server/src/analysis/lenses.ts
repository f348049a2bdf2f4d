import { modelFor, toolTokens } from '../budget/estimate.ts';
import { isTool, labelOf } from '../catalog/entry.ts';
import { thousands } from '../prose.ts';
import type { Document } from './document.ts';
import { canToggle } from './toggle.ts';

export interface Lens {
  offset: number;
  title: string;
  /** What a click does to the tool's loading, if anything. */
  toggle?: { name: string; deferred: boolean };
}

/** An editor lays out every lens of a file, so a large catalog gets them only this far around the place in view. */
export const LENS_RADIUS = 300;

export function lensesOf(document: Document, around: number): Lens[] {
  const { source, catalog } = document;
  const { list, entries } = source;
  if (!list) return [];
  const model = modelFor(catalog);
  const center = list.indexAt(around);
  const lenses: Lens[] = [];
  for (let index = Math.max(0, center - LENS_RADIUS); index < Math.min(entries.length, center + LENS_RADIUS); index++) {
    const entry = entries[index]!;
    const { start } = list.memberSpan(index);
    // In a minified file they would all pile up on one line.
    const sharesLine = index > 0 && !source.buffer.slice(list.slotStart(index), start).includes('\n');
    if (!isTool(entry) || entry.builtIn?.search || sharesLine) continue;
    const cost = entry.kind === 'custom' ? `≈${thousands(toolTokens(entry.tool, model))} tokens` : undefined;
    const deferred = entry.loading !== 'deferred';
    const state = catalog.isForeign ? undefined : entry.loading;
    lenses.push({ offset: start, title: [cost, state].filter(Boolean).join(', ') });
    if (state && canToggle(entry, deferred))
      lenses.push({
        offset: start,
        title: deferred ? 'Defer' : 'Load up front',
        toggle: { name: labelOf(entry), deferred },
      });
  }
  return lenses;
}
