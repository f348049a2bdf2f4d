import type { Entry } from '../model/entry.ts';
import { isObject, type Json, type JsonObject } from '../shared/json.ts';

/** Where a text stands in a tool. `schema` is every key and value that is not an argument's name or description. */
export type FieldKind = 'name' | 'description' | 'argument name' | 'argument description' | 'schema' | 'stand-in text';
export type FieldVisitor = (text: string, kind: FieldKind, argument?: string) => void;

/** Toolsets have no name, and their tools are not in the file. */
export function isSearchable(entry: Entry): entry is Entry & { name: string } {
  return entry.name !== undefined && entry.kind !== 'toolset';
}

/** Visits every key and value of `{name, description, input_schema}`. */
export function visitFields({ name, description, input_schema }: JsonObject, visit: FieldVisitor): void {
  if (typeof name === 'string') visit(name, 'name');
  if (typeof description === 'string') visit(description, 'description');
  if (input_schema === undefined) return;
  visitSchema(input_schema, undefined, visit);
  visit('name', 'schema');
  if (description !== undefined) visit('description', 'schema');
  visit('input_schema', 'schema');
}

function visitSchema(value: Json | undefined, argument: string | undefined, visit: FieldVisitor): void {
  if (Array.isArray(value)) {
    for (const item of value) visitSchema(item, argument, visit);
  } else if (!isObject(value)) {
    visit(String(value), 'schema', argument);
  } else {
    for (const key in value) {
      const member = value[key];
      visit(key, 'schema', argument);
      if (key === 'description' && typeof member === 'string' && argument !== undefined)
        visit(member, 'argument description', argument);
      else if (key === 'properties' && isObject(member)) visitArguments(member, visit);
      else visitSchema(member, argument, visit);
    }
  }
}

function visitArguments(properties: JsonObject, visit: FieldVisitor): void {
  for (const name in properties) {
    visit(name, 'argument name', name);
    visitSchema(properties[name], name, visit);
  }
}

export function describeField(kind: FieldKind, argument: string | undefined): string {
  if (argument === undefined || kind === 'argument name') return kind;
  return `${kind === 'schema' ? 'schema' : 'description'} of ${argument}`;
}
