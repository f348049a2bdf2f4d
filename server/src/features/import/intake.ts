// Turns placements into edits to the catalog and records for its lock.
import type { EntryEdit } from '../../model/catalog-edit.ts';
import type { ImportNote } from '../../shared/import.ts';
import type { JsonObject } from '../../shared/json.ts';
import { listOf, quote } from '../../shared/prose.ts';
import type { Document } from '../../workspace/document.ts';
import type { LockedSource, LockedTool } from './lock.ts';
import { withoutName } from './offers.ts';
import type { Placement } from './placing.ts';
import { labelOfSupplier, type Supplier } from './suppliers.ts';
import { updateTool } from './update.ts';

export interface Intake {
  edits: EntryEdit[];
  added: JsonObject[];
  records: Map<Placement, LockedTool>;
}

export function takeIn(target: Document, placements: readonly Placement[], notes: ImportNote[]): Intake {
  const intake: Intake = { edits: [], added: [], records: new Map() };
  const hasSearch = target.catalog.searchTools.length > 0;
  for (const placement of placements) {
    const { offer, name, entry, record } = placement;
    const update = entry && updateTool(placement, entry);
    const imported = update?.imported ?? withoutName(offer.tool);
    intake.records.set(placement, { name, nameInSource: offer.nameInSource, imported });
    if (update) {
      if (update.edit.changes.length > 0 || update.edit.key !== undefined) intake.edits.push(update.edit);
      notes.push(...update.notes);
    } else if (!record) {
      const tool = offer.isCustom ? { ...offer.tool, name } : offer.tool;
      const wantsLoading = imported.defer_loading === false || imported.cache_control || target.settings.isKept(name);
      intake.added.push(hasSearch && offer.isCustom && !wantsLoading ? { ...tool, defer_loading: true } : tool);
      for (const detail of offer.fixes) notes.push({ kind: 'fixed', subject: name, detail });
      notes.push({ kind: 'new', subject: name, detail: `from ${offer.label}` });
    }
  }

  const deleted = placements.filter(({ entry, record }) => record && !entry);
  for (const [supplier, group] of Map.groupBy(deleted, ({ offer }) => offer.supplier)) {
    const names = listOf(group.map(({ name }) => quote(name)));
    const detail = `${names}, which you deleted; to get a tool back, delete its line in the lock`;
    notes.push({ kind: 'omitted', subject: labelOfSupplier(supplier), detail });
  }
  return intake;
}

/** The lock's sources after an import. Of the records that it has not renewed, only the `ended` ones go. */
export function renewSources(
  locked: readonly LockedSource[],
  suppliers: readonly Supplier[],
  { records }: Intake,
  ended: readonly LockedTool[],
): LockedSource[] {
  const placements = [...records.keys()];
  const outdated = new Set([...ended, ...placements.map(({ record }) => record)]);
  const bySupplier = Map.groupBy(placements, ({ offer }) => offer.supplier);
  const rest = (source: LockedSource | undefined): LockedTool[] =>
    source?.tools.filter((tool) => !outdated.has(tool)) ?? [];
  const sources = new Map<LockedSource | Supplier, LockedSource>(
    locked.map((source) => [source, { ...source, tools: rest(source) }]),
  );
  for (const supplier of suppliers) {
    const { id, prefix, earlier } = supplier;
    const renewed = bySupplier.get(supplier)?.map((placement) => records.get(placement)!);
    if (!renewed) continue;
    // In order, so that a source which lists its tools in another order changes nothing.
    const tools = [...renewed, ...rest(earlier)].sort(
      (a, b) => Number(a.nameInSource > b.nameInSource) - Number(a.nameInSource < b.nameInSource),
    );
    sources.set(earlier ?? supplier, { ...id, prefix, tools });
  }
  return [...sources.values()].filter(({ tools }) => tools.length > 0);
}
