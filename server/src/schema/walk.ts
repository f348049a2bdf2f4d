import { asObject, isObject, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { KEYWORDS } from './keywords.ts';

export interface Subschema {
  schema: JsonObject;
  parent: Subschema | undefined;
  /** The parent's keyword that holds it, and its key or index under that keyword. */
  keyword: string;
  member: string | number | undefined;
  /** Where the root stands. */
  base: Path;
}

const IN_A_TOOL = ['input_schema'];

/** Every object that stands where a schema belongs, parents first. Values of `default`, `enum` and the like are data. */
export function subschemasOf(root: Json | undefined, base: Path = IN_A_TOOL): Subschema[] {
  const found: Subschema[] = isObject(root)
    ? [{ schema: root, parent: undefined, keyword: 'input_schema', member: undefined, base }]
    : [];
  const add = (schema: Json | undefined, parent: Subschema, key: string, member?: string | number): void => {
    if (isObject(schema)) found.push({ schema, parent, keyword: key, member, base });
  };
  for (const parent of found) {
    const { schema } = parent;
    for (const key in schema) {
      const value = schema[key];
      if (typeof value !== 'object' || value === null) continue;
      const kind = KEYWORDS.get(key);
      if (Array.isArray(value)) {
        if (kind === 'schema list' || key === 'items') value.forEach((item, index) => add(item, parent, key, index));
      } else if (kind === 'schema') add(value, parent, key);
      else if (kind === 'schema map' || kind === 'dependency map')
        for (const name in value) add(value[name], parent, key, name);
    }
  }
  return found;
}

export function pathTo({ parent, keyword, member, base }: Subschema, ...rest: Path): Path {
  if (!parent) return [...base, ...rest];
  return member === undefined ? pathTo(parent, keyword, ...rest) : pathTo(parent, keyword, member, ...rest);
}

export function propertiesOf(schema: Json | undefined): JsonObject {
  return asObject(asObject(schema)?.properties) ?? {};
}
