import { unescape } from 'node:querystring';
import { asString, fromPointer, isObject, type Json, type JsonObject } from '../shared/json.ts';
import type { Subschema } from './walk.ts';

/** The steps of a pointer after which a definition is named, OpenAPI's among them. */
const BEFORE_NAME = new Set(['$defs', 'definitions', 'schemas']);

export function holdsDefinitions(keyword: string): boolean {
  return keyword === '$defs' || keyword === 'definitions';
}

/**
 * The outermost definitions that no chain of references from the root reaches.
 *
 * A reference keeps every definition that it might be meant for: each that has its name, or holds its anchor or id.
 * So one that is broken, or counts from a nested `$id`, never costs the author a definition.
 */
export function findUnusedDefinitions(subschemas: readonly Subschema[]): Subschema[] {
  const definitions = subschemas.filter(({ keyword }) => holdsDefinitions(keyword));
  if (definitions.length === 0) return [];

  /** The nearest definition at or around each subschema, or else the root. */
  const owners = new Map<Subschema, Subschema>();
  for (const each of subschemas)
    owners.set(each, each.parent && !holdsDefinitions(each.keyword) ? owners.get(each.parent)! : each);
  const named = Map.groupBy(
    subschemas.flatMap((each) => namesOf(each).map((name) => ({ name, owner: owners.get(each)! }))),
    ({ name }) => name,
  );

  const schemas = new Set<Json>(subschemas.map(({ schema }) => schema));
  const reached = new Set([subschemas[0]!]);
  for (const { schema, parent } of reached) {
    if (parent) reached.add(owners.get(parent)!);
    for (const name of referencesIn(schema, schemas, []).flatMap(namesIn)) {
      for (const { owner } of named.get(name) ?? []) reached.add(owner);
      named.delete(name);
    }
  }
  return definitions.filter((each) => !reached.has(each) && reached.has(owners.get(each.parent!)!));
}

function namesOf({ schema, keyword, member }: Subschema): string[] {
  return [
    holdsDefinitions(keyword) ? String(member) : [],
    [schema.$anchor, schema.$dynamicAnchor].flatMap((anchor) => asString(anchor) ?? []),
    [schema.$id, schema.id].flatMap((id) => (typeof id === 'string' ? namesIn(id) : [])),
  ].flat();
}

/** The last segment of its address, and its anchor or the definitions that its pointer passes through. */
function namesIn(reference: string): string[] {
  const [address = '', fragment = ''] = reference.split('#');
  const names = [...new Set([fragment, unescape(fragment)])].flatMap((spelling) =>
    spelling.includes('/')
      ? fromPointer(spelling.replace(/^\/?/, '/')).filter((_step, index, steps) =>
          BEFORE_NAME.has(steps[index - 1] ?? ''),
        )
      : spelling,
  );
  return [address.split('/').findLast(Boolean) ?? '', ...names].filter(Boolean);
}

/** Also under keywords that JSON Schema lacks, such as a discriminator's `mapping`, but not in inner definitions. */
function referencesIn(holder: JsonObject | Json[], schemas: ReadonlySet<Json>, found: string[]): string[] {
  for (const [key, value] of Object.entries(holder)) {
    if (typeof value === 'string') {
      if (key === '$ref' || key === '$dynamicRef' || value.startsWith('#/')) found.push(value);
    } else if (key === 'mapping' && isObject(value)) {
      // OpenAPI lets a mapping give a definition's bare name.
      found.push(...Object.values(value).filter((each) => typeof each === 'string'));
      referencesIn(value, schemas, found);
    } else if (typeof value === 'object' && value !== null && !(holdsDefinitions(key) && schemas.has(holder)))
      referencesIn(value, schemas, found);
  }
  return found;
}
