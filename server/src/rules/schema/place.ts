import { holdsDefinitions } from '../../schema/definitions.ts';
import type { Subschema } from '../../schema/walk.ts';
import { quote } from '../../shared/prose.ts';

/** Names a place in a schema at the start of a sentence. */
export function placeOf(subschema: Subschema, subject: string): string {
  const { keyword, member, parent } = subschema;
  if (keyword === 'properties')
    return `The ${subschema.base.at(-1) === 'schema' ? 'property' : 'argument'} ${quote(member)} of ${subject}`;
  if (holdsDefinitions(keyword)) return `The definition ${quote(member)} of ${subject}`;
  return parent ? placeOf(parent, subject) : `The schema of ${subject}`;
}
