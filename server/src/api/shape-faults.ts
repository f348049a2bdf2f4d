import { isObject, own, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { suggest, type Suggestion } from '../shared/prose.ts';
import type { Fields, Shape } from './shape.ts';

export type ShapeFault =
  | { kind: 'unknown'; path: Path; key: string; suggestion: Suggestion | undefined }
  | { kind: 'missing'; path: Path; key: string; shape: Shape }
  | { kind: 'invalid'; path: Path; value: Json; shape: Shape };

/** `exempt` keys are left to other rules. */
export function fieldFaults(
  object: JsonObject,
  fields: Fields,
  path: Path = [],
  exempt: readonly string[] = [],
): ShapeFault[] {
  const faults: ShapeFault[] = [];
  for (const key in object) {
    if (exempt.includes(key)) continue;
    const shape = own(fields, key);
    if (!shape)
      faults.push({ kind: 'unknown', path: [...path, key], key, suggestion: suggestKey(key, object, fields) });
    else if (typeof object[key] === 'object' || !fits(object[key]!, shape))
      faults.push(...valueFaults(object[key]!, shape, [...path, key]));
  }
  if (faults.length > 1) dropRivalSuggestions(faults, path.length + 1);
  for (const key in fields) {
    if (!fields[key]!.required || object[key] !== undefined || exempt.includes(key)) continue;
    const isMisspelt = faults.some((fault) => fault.kind === 'unknown' && fault.suggestion?.text === key);
    if (!isMisspelt) faults.push({ kind: 'missing', path, key, shape: fields[key]! });
  }
  return faults;
}

function suggestKey(key: string, object: JsonObject, fields: Fields): Suggestion | undefined {
  const absent = Object.keys(fields).filter((known) => object[known] === undefined);
  const text = absent.find((known) => fields[known]!.otherNames?.includes(key));
  return text === undefined ? suggest(key, absent) : { text, evident: false };
}

/** Of two keys that are renamed to one, the later would hide the earlier. Only the first keeps its suggestion. */
function dropRivalSuggestions(faults: readonly ShapeFault[], depth: number): void {
  const firsts = new Map<string, Suggestion>();
  for (const fault of faults) {
    if (fault.kind !== 'unknown' || !fault.suggestion || fault.path.length !== depth) continue;
    const first = firsts.get(fault.suggestion.text);
    if (first) {
      first.evident = false;
      fault.suggestion = undefined;
    } else firsts.set(fault.suggestion.text, fault.suggestion);
  }
}

export function valueFaults(value: Json, shape: Shape, path: Path): ShapeFault[] {
  if (shape.or && fits(value, shape.or)) return valueFaults(value, shape.or, path);
  if (!fits(value, shape)) return [{ kind: 'invalid', path, value, shape }];
  if (shape.type === 'array' && Array.isArray(value))
    return value.flatMap((item, index) => valueFaults(item, shape.items, [...path, index]));
  if (shape.type !== 'object' || !isObject(value)) return [];
  const { fields, each, exempt } = shape;
  if (each) return Object.entries(value).flatMap(([key, member]) => valueFaults(member!, each, [...path, key]));
  return fields ? fieldFaults(value, fields, path, exempt) : [];
}

function fits(value: Json, shape: Shape): boolean {
  if (value === null) return shape.nullable === true;
  if (shape.type === 'string') return typeof value === 'string' && (shape.values?.includes(value) ?? true);
  if (shape.type === 'integer') return Number.isInteger(value);
  if (shape.type === 'array') return Array.isArray(value);
  return shape.type === 'object' ? isObject(value) : typeof value === shape.type;
}
