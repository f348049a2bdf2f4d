import { asObject, isObject, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { KEYWORDS } from './keywords.ts';

export interface Subschema {
  schema: JsonObject;
  parent: Subschema | undefined;
  /** The parent's keyword that holds it, and its key or index under that keyword. */
  keyword: string;
  member: string | number | undefined;
}

/** Every object that stands where a schema belongs, parents first. Values of `default`, `enum` and the like are data. */
export function subschemasOf(root: Json | undefined): Subschema[] {
  const found: Subschema[] = isObject(root)
    ? [{ schema: root, parent: undefined, keyword: 'input_schema', member: undefined }]
    : [];
  const add = (schema: Json | undefined, parent: Subschema, key: string, member?: string | number): void => {
    if (isObject(schema)) found.push({ schema, parent, keyword: key, member });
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

export function pathTo({ parent, keyword, member }: Subschema, ...rest: Path): Path {
  const own = member === undefined ? [keyword, ...rest] : [keyword, member, ...rest];
  return parent ? pathTo(parent, ...own) : own;
}

export function propertiesOf(schema: Json | undefined): JsonObject {
  return asObject(asObject(schema)?.properties) ?? {};
}
