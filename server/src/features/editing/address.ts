// How a lens or the panel names an entry, so that it is still that entry after other edits.
import { definitionsOf } from '../../budget/estimate.ts';
import { labelOf, type Entry } from '../../model/entry.ts';
import { quote } from '../../shared/prose.ts';
import type { ToolAddress } from '../../shared/protocol.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Document } from '../../workspace/document.ts';

export function addressOf(document: Document, entry: Entry): ToolAddress {
  const catalog = document.catalogHolding(entry);
  const name = labelOf(entry);
  const index = catalog.named(name) === entry ? catalog.indexByName.get(name) : catalog.entries.indexOf(entry);
  return { name, index, catalog: document.catalogs.indexOf(catalog) };
}

/** Also finds a toolset, by its label or by a tool that it pins. */
export function entryAt(document: Document, { name, index, catalog: place }: ToolAddress): Entry | Refusal {
  const { entries } = (place === undefined ? undefined : document.catalogs[place]) ?? document.catalog;
  const answersTo = (entry: Entry): boolean =>
    labelOf(entry) === name || definitionsOf(entry).some(({ tool }) => tool.name === name);
  const there = entries[index ?? -1];
  if (there && answersTo(there)) return there;
  const [first, another] = entries.filter(answersTo);
  if (!first) return { refused: `No tool is named ${quote(name)}.` };
  return another && index !== undefined
    ? { refused: `The tools named ${quote(name)} have moved meanwhile. Try again.` }
    : first;
}
