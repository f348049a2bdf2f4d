// The tools that `tool_addition` blocks define, seen as the entries that they are to the API.
import type { Catalog } from './catalog.ts';
import { labelOf, type Entry } from './entry.ts';
import { historyIn } from './request.ts';

/** The tools as they are when the conversation ends: a definition replaces an earlier tool of its name and kind. */
export function afterToolChanges(catalog: Catalog): Catalog {
  const { definitions, withdrawn } = historyIn(catalog);
  const identityOf = (entry: Entry): string => `${entry.kind} ${labelOf(entry)}`;
  const latest = new Map(definitions.map(({ entry }) => [identityOf(entry), entry]));
  const labels = new Set(Array.from(latest.values(), labelOf));
  const stays = (entry: Entry): boolean => entry.name === undefined || !withdrawn.has(entry.name);
  const isReplaced = (entry: Entry): boolean => labels.has(labelOf(entry)) && latest.has(identityOf(entry));
  return catalog.withLists([
    ...catalog.lists.map((list) => ({
      ...list,
      entries: list.entries.filter((entry) => stays(entry) && !isReplaced(entry)),
    })),
    {
      path: ['messages'],
      layout: 'array',
      dialect: undefined,
      entries: definitions
        .map(({ entry }) => entry)
        .filter((entry) => stays(entry) && latest.get(identityOf(entry)) === entry),
    },
  ]);
}
