import { toPointer, type Json } from '../shared/json.ts';
import type { Dialect } from './dialect.ts';
import { envelopeOf, type Envelope } from './envelope.ts';
import type { ToolList } from './tool-list.ts';

/** What a catalog is made of. */
export interface CatalogParts {
  lists: readonly ToolList[];
  envelope: Envelope | undefined;
  /** The text around the lists is half typed, so there may be more than was read. */
  isCutOff: boolean;
  /** Present if its tools come from code, or from several files. */
  gathering?: { mayHaveMore: boolean } | undefined;
}

/**
 * Each request in a file is a catalog, and the other lists are one together, unless they plainly are not. `root` is the
 * file's value, and absent while that is half typed.
 */
export function groupLists(lists: readonly ToolList[], root: Json | undefined): CatalogParts[] {
  const isCutOff = root === undefined;
  const envelopes = lists.map((list) => envelopeOf(list, root));
  // Without the text between them, nothing shows which lists belong together.
  const standAlone = isCutOff || areAlternatives(lists.filter((_list, index) => !envelopes[index]));
  const hasLooseList = envelopes.includes(undefined);
  const groups = new Map<unknown, CatalogParts & { lists: ToolList[] }>();
  for (const [index, list] of lists.entries()) {
    const envelope = envelopes[index];
    // Beside a list that is in no request, a request without tools is a case that will be given that list.
    if (hasLooseList && envelope && leavesOutTools(list, envelope)) continue;
    const key = envelope ? toPointer(envelope.path) : standAlone ? list : dialectOfList(list);
    if (!groups.has(key)) groups.set(key, { lists: [], envelope, isCutOff });
    groups.get(key)!.lists.push(list);
  }
  return [...groups.values()];
}

function leavesOutTools({ layout }: ToolList, { value }: Envelope): boolean {
  return layout === 'none' && value.tools === undefined && value.mcp_servers === undefined;
}

/** Lists that start with the same tool are versions of one list, or the cases of a data set. */
function areAlternatives(lists: readonly ToolList[]): boolean {
  const firstNames = lists.flatMap(({ entries }) => entries[0]?.name ?? []);
  return new Set(firstNames).size < firstNames.length;
}

/** No request could take lists in two dialects. */
function dialectOfList({ entries }: ToolList): Dialect['id'] | undefined {
  return entries.find(({ dialect }) => dialect)?.dialect?.id;
}
