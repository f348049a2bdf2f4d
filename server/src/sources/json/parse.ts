import { getNodeValue, parseTree, type ParseError } from 'jsonc-parser';
import type { Json } from '../../shared/json.ts';

/** Reads JSON that may have comments and trailing commas; `undefined` if it is broken. Check the depth first. */
export function parseValue(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    // The copy has ordinary prototypes, like the result of JSON.parse.
    return tree && errors.length === 0 ? structuredClone(getNodeValue(tree) as Json) : undefined;
  }
}

export function parseDraft(text: string): Json {
  const tree = parseTree(text);
  return tree ? (getNodeValue(tree) as Json) : null;
}

export function countKeys(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countKeys(item);
  else for (const key in value) count += 1 + countKeys(value[key]);
  return count;
}
