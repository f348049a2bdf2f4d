import { labelOf, type Entry } from '../../catalog/entry.ts';
import { quote } from '../../prose.ts';
import type { FollowUp, Search } from '../../protocol.ts';
import type { Subschema } from '../../schema/walk.ts';

export function nameOf(entry: Entry): string {
  return quote(labelOf(entry));
}

/** Names a place in a schema at the start of a sentence. */
export function placeOf(subschema: Subschema, subject: string): string {
  const { keyword, member, parent } = subschema;
  if (keyword === 'properties') return `The argument ${quote(member)} of ${subject}`;
  if (keyword === '$defs' || keyword === 'definitions') return `The definition ${quote(member)} of ${subject}`;
  return parent ? placeOf(parent, subject) : `The schema of ${subject}`;
}

export function explainInPanel(search: Search, name: string): FollowUp {
  return { title: 'Explain in the search panel', command: 'toolwright.explain', search, name };
}
