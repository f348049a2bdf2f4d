export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json | undefined;
}

export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: Json | undefined): JsonObject | undefined {
  return isObject(value) ? value : undefined;
}

export function asString(value: Json | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function asArray(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** Users' keys can be `constructor` or `__proto__`, so a plain index would find what the table inherits. */
export function own<Value>(table: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value)) value = value[Number(step)];
    else value = isObject(value) ? own(value, String(step)) : undefined;
  }
  return value;
}

export function toPointer(path: Path): string {
  let pointer = '';
  for (const step of path)
    pointer += `/${typeof step === 'string' && /[~/]/.test(step) ? step.replaceAll('~', '~0').replaceAll('/', '~1') : step}`;
  return pointer;
}

export function fromPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function startsWith(path: Path, start: Path): boolean {
  return start.length <= path.length && start.every((step, index) => String(step) === String(path[index]));
}

/** The deepest node of a tree on a path, and the steps that lead nowhere. */
export interface Reached<Node> {
  node: Node;
  missing: Path;
}

export function followPath<Node>(
  root: Node,
  path: Path,
  childOf: (node: Node, step: string | number) => Node | undefined,
): Reached<Node> {
  let node = root;
  for (const [depth, step] of path.entries()) {
    const child = childOf(node, step);
    if (!child) return { node, missing: path.slice(depth) };
    node = child;
  }
  return { node, missing: [] };
}
