// What a template has yet to fill in.
import { valueAt, type Json, type Path } from '../shared/json.ts';

const SLOT = /^\s*(?:\{\{[^{}]*\}\}|\{\{\{[^{}]*\}\}\}|\$\{[^{}]*\}|\{%.*%\}|\$[A-Z][A-Z\d_]*)\s*$/s;

/** Whether a value is a slot and nothing else, so that it may become a value of any type. */
export function isSlot(value: Json | undefined): boolean {
  return typeof value === 'string' && SLOT.test(value);
}

export function leadsToSlot(root: Json | undefined, path: Path): boolean {
  return path.some((_step, index) => isSlot(valueAt(root, path.slice(0, index + 1))));
}
