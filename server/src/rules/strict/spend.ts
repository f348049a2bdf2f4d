import type { Subschema } from '../../schema/walk.ts';
import { asArray } from '../../shared/json.ts';

export const NOUNS = { optional: 'optional properties', unions: 'properties with "anyOf" or a list of types' };

/** What one schema takes of the limits that hold for a whole request. */
export function spendOf(subschemas: readonly Subschema[]): Record<keyof typeof NOUNS, number> {
  const properties = subschemas.filter(({ keyword }) => keyword === 'properties');
  return {
    optional: properties.filter(({ parent, member }) => !asArray(parent!.schema.required).includes(member!)).length,
    unions: properties.filter(({ schema }) => schema.anyOf !== undefined || Array.isArray(schema.type)).length,
  };
}
