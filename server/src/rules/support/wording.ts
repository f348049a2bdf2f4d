import { labelOf, type Entry } from '../../catalog/entry.ts';
import { quote } from '../../prose.ts';
import type { FollowUp, Search } from '../../protocol.ts';
import { argumentOf, type Subschema } from '../../schema/walk.ts';

export function nameOf(entry: Entry): string {
  return quote(labelOf(entry));
}

/** Names a place in a schema at the start of a sentence. */
export function placeOf(subschema: Subschema, subject: string): string {
  const argument = argumentOf(subschema);
  return argument === undefined ? `The schema of ${subject}` : `The argument ${quote(argument)} of ${subject}`;
}

export function explainInPanel(search: Search, name: string): FollowUp {
  return { title: 'Explain in the search panel', command: 'toolwright.explain', search, name };
}
