import { MORE_KEYS } from '../../../model/entry.ts';
import type { Json, JsonObject, Path } from '../../../shared/json.ts';
import { thousands } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { GAP, type Dict, type Value } from '../evaluation/values.ts';

/** A constant that is used twice in each of thirty others is small in code, and endless as JSON. */
const MAX_SIZE = 1_000_000;
const MAX_DEPTH = 100;
const TOO_LARGE = `A definition in it comes to more than Toolwright's limit of ${thousands(MAX_SIZE)} characters or ${MAX_DEPTH} levels.`;

export interface Told {
  value: JsonObject;
  /** The parts of `value` that are missing, or are only the likeliest. */
  unknown: Path[];
}

/** As much of an object as can be told. Throws an `Obstacle` past a limit. */
export function toJson(root: Dict): Told {
  const unknown: Path[] = [];
  const path: (string | number)[] = [];
  let size = 0;

  function convert(value: Value, isInUnknown: boolean): Json | undefined {
    size += value.kind === 'text' ? value.value.length : 5;
    if (size > MAX_SIZE || path.length > MAX_DEPTH) throw new Obstacle(TOO_LARGE);
    const isUntold = !isTold(value);
    if (isUntold && !isInUnknown) unknown.push([...path]);
    const inner = (step: string | number, each: Value): Json | undefined => {
      path.push(step);
      const json = convert(each, isInUnknown || isUntold);
      path.pop();
      return json;
    };
    // A switch such as `defer_loading` bears on other tools too, so a guess at it is left out.
    if (value.kind === 'scalar') return value.isGuess && path.length === 1 ? undefined : value.value;
    if (value.kind === 'text') return value.value;
    if (value.kind === 'list')
      return value.items.map((item, index) => inner(index, item)).filter((item) => item !== undefined);
    if (value.kind !== 'dict' || value.type) return standInAt(path);
    if (value.isOpen && !isUntold && !isInUnknown) unknown.push([...path, MORE_KEYS]);
    const object: JsonObject = {};
    for (const [key, member] of value.members) {
      const json = inner(key, member.value);
      // Code that writes this key sets a prototype, and no member.
      if (json !== undefined && key !== '__proto__') object[key] = json;
    }
    return object;
  }
  return { value: convert(root, false) as JsonObject, unknown };
}

function isTold(value: Value): boolean {
  if (value.isGuess) return false;
  if (value.kind === 'list') return !value.isOpen && value.items.every((item) => item.kind !== 'unknown');
  if (value.kind === 'scalar') return typeof value.value !== 'number' || Number.isFinite(value.value);
  return value.kind === 'text' || (value.kind === 'dict' && !value.type);
}

/** Where leaving a value out would change the meaning of what is around it. */
function standInAt(path: Path): Json | undefined {
  if (path.at(-2) === 'properties') return {};
  if (path.at(-1) === 'description') return GAP;
  return path.length === 1 && /^input_?schema$/i.test(String(path[0])) ? { type: 'object' } : undefined;
}
