// The three-way merge of one tool: ours in the catalog, theirs in the source, and the base that was last imported.
import { isDeepStrictEqual as isSame } from 'node:util';
import { isObject, own, type Json, type JsonObject, type Path } from '../../shared/json.ts';

type Part = Json | undefined;

export interface Difference {
  /**
   * `taken`: only the source has changed. `kept`: only the author has. Where both have, or either may have, the source's
   * value is `imposed`, the author's is `disputed` and stays, or it is `stranded`: it stays although the source's
   * schema has no place for it, since the author's text is in it.
   */
  outcome: 'taken' | 'kept' | 'imposed' | 'disputed' | 'stranded';
  path: Path;
  ours: Part;
  /** For `taken` and `imposed`, the value to write. */
  theirs: Part;
}

const NO_RECORD = Symbol('no record');
type Base = Part | typeof NO_RECORD;

const PROSE_KEYS = new Set<unknown>(['description', 'title', '$comment', 'examples']);
const SHAPING_KEYS = new Set<unknown>(['type', 'required', '$ref']);
const SET_KEYS = new Set<unknown>(['required', 'enum']);

export function mergeTool(base: JsonObject | undefined, ours: JsonObject, theirs: JsonObject): Difference[] {
  return merge(base ?? NO_RECORD, ours, theirs, []);
}

function merge(base: Base, ours: Part, theirs: Part, path: Path): Difference[] {
  if (isSame(ours, theirs)) return [];
  const steps = stepsInto(base, ours, theirs, path);
  if (steps) {
    const baseAt = (step: string | number): Base =>
      base === NO_RECORD || base === null ? NO_RECORD : childOf(base, step);
    return steps.flatMap((step) => merge(baseAt(step), childOf(ours, step), childOf(theirs, step), [...path, step]));
  }
  if (isSame(base, theirs)) return [{ outcome: 'kept', path, ours, theirs }];
  if (isSame(base, ours)) return [{ outcome: 'taken', path, ours, theirs }];
  if (SET_KEYS.has(path.at(-1)) && Array.isArray(base) && Array.isArray(ours) && Array.isArray(theirs)) {
    const merged = mergeSets(base, ours, theirs);
    return isSame(merged, ours) ? [] : [{ outcome: 'taken', path, ours, theirs: merged }];
  }
  return [{ outcome: settle(base, ours, theirs, path), path, ours, theirs }];
}

/** Objects are merged by key, and lists of schemas by position while no side has changed their length. */
function stepsInto(base: Base, ours: Part, theirs: Part, path: Path): Path | undefined {
  if (isObject(ours) && isObject(theirs)) return Object.keys({ ...theirs, ...ours });
  if (!Array.isArray(ours) || !Array.isArray(theirs) || isProse(path.at(-1), ours)) return undefined;
  const lists = Array.isArray(base) ? [base, ours, theirs] : [ours, theirs];
  const areAligned = lists.every((list) => list.length === ours.length && list.every(isObject));
  return areAligned && path[0] === 'input_schema' ? [...ours.keys()] : undefined;
}

function childOf(value: Part, step: string | number): Part {
  return Array.isArray(value) ? value[Number(step)] : isObject(value) ? own(value, String(step)) : undefined;
}

function mergeSets(base: Json[], ours: Json[], theirs: Json[]): Json[] {
  const without = (items: Json[], others: Json[]): Json[] => {
    const texts = new Set(others.map((item) => JSON.stringify(item)));
    return items.filter((item) => !texts.has(JSON.stringify(item)));
  };
  return [...without(ours, without(base, theirs)), ...without(theirs, [...base, ...ours])];
}

/** Wording and flags are the author's. The rest of the schema follows the source, since calls must fit it. */
function settle(base: Base, ours: Part, theirs: Part, path: Path): Difference['outcome'] {
  const key = path.at(-1);
  const isFlag = path[0] !== 'input_schema' && path[0] !== 'description';
  // An import defers by default, which gives way to a source that newly asks to be loaded.
  if (key === 'defer_loading' && isFlag && base === undefined && theirs === false) return 'taken';
  if (base === NO_RECORD) {
    if (ours === undefined || (ours === '' && key === 'description')) return isFlag ? 'kept' : 'taken';
    if (theirs === undefined && (isFlag || isProse(key, ours))) return 'kept';
    if (theirs === undefined && isConstraint(key, ours)) return 'disputed';
  }
  if (isFlag || ours === undefined || isProse(key, ours)) return 'disputed';
  const imported = new Set([...proseIn(theirs), ...(base === NO_RECORD ? [] : proseIn(base))]);
  return proseIn(ours).every((text) => imported.has(text)) ? 'imposed' : 'stranded';
}

/** Such as an `enum` or a `default`, which the author may have added, and which calls still fit. */
function isConstraint(key: string | number | undefined, value: Part): boolean {
  return !SHAPING_KEYS.has(key) && ![value].flat().some(isObject);
}

/** An argument that is named `description` holds an object. */
export function isProse(key: string | number | undefined, value: Part): boolean {
  return PROSE_KEYS.has(key) && (typeof value === 'string' || Array.isArray(value));
}

function proseIn(value: Part): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    isProse(key, inner) ? JSON.stringify(inner) : proseIn(inner),
  );
}
