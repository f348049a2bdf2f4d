import { asObject, isObject, own, valueAt, type Json, type Path } from '../shared/json.ts';
import { nest, OBSTACLES, type Change } from './change.ts';

/** A new value that shares what the change leaves alone. Throws an `Obstacle` if something is in the way. */
export function applyChange(root: Json, change: Change): Json {
  const { path } = change;
  const old = valueAt(root, path);
  switch (change.op) {
    case 'set':
      return put(root, path, change.value, change.after);
    case 'reword':
      return put(root, path, change.value);
    case 'append': {
      const items = isVacant(old) ? [] : Array.isArray(old) ? old : [old!];
      return put(root, path, [...items, change.value, ...(change.more ?? [])]);
    }
    case 'insert':
      return Array.isArray(old)
        ? put(root, path, old.slice(0, change.at).concat(change.values, old.slice(change.at)))
        : root;
    case 'reorder':
      return Array.isArray(old)
        ? put(
            root,
            path,
            change.order.map((index) => old[index]!),
          )
        : root;
    case 'extend': {
      const text = isVacant(old) ? '' : old;
      if (typeof text !== 'string') throw OBSTACLES.notAString(path.at(-1));
      const parts = change.parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(valueAt(root, part))));
      return put(root, path, text + (/\S$/.test(text) ? ' ' : '') + parts.join(''), change.after);
    }
    case 'move': {
      const moved = valueAt(root, change.from);
      return moved === undefined ? root : put(without(root, change.from), path, moved);
    }
    case 'remove':
      return old === undefined ? root : without(root, path);
    case 'prune': {
      const keys = new Set(change.keys);
      if (Array.isArray(old))
        return put(
          root,
          path,
          old.filter((_item, index) => !keys.has(index)),
        );
      return isObject(old)
        ? put(root, path, Object.fromEntries(Object.entries(old).filter(([key]) => !keys.has(key))))
        : root;
    }
    case 'rename':
      return old === undefined ? root : renamed(root, path, change.key);
    case 'wrap':
      return old === undefined ? root : put(root, path, change.key === undefined ? [old] : { [change.key]: old });
    case 'unwrap': {
      const inner = valueAt(old, [change.key]);
      return inner === undefined ? root : put(root, path, inner);
    }
  }
}

/** Nothing is lost when this is replaced. */
export function isVacant(value: Json | undefined): boolean {
  return value === undefined || value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}

function put(root: Json, path: Path, value: Json, after?: string): Json {
  const from = (holder: Json | undefined, depth: number): Json => {
    const step = path[depth];
    if (step === undefined) return value;
    if (isVacant(holder)) return nest(path.slice(depth), value);
    const inner = valueAt(holder, [step]);
    if (Array.isArray(holder) && inner !== undefined) return holder.with(Number(step), from(inner, depth + 1));
    if (!isObject(holder)) throw OBSTACLES.notAnObject(path[depth - 1], step);
    if (inner !== undefined) return { ...holder, [step]: from(inner, depth + 1) };
    const members = Object.entries(holder);
    const place = members.findIndex(([key]) => key === after) + 1 || members.length;
    return Object.fromEntries(members.toSpliced(place, 0, [String(step), from(undefined, depth + 1)]));
  };
  return from(root, 0);
}

function without(root: Json, path: Path): Json {
  if (path.length === 0) return root;
  const holder = valueAt(root, path.slice(0, -1));
  const rest = Array.isArray(holder)
    ? holder.toSpliced(Number(path.at(-1)), 1)
    : Object.fromEntries(Object.entries(asObject(holder)!).filter(([key]) => key !== String(path.at(-1))));
  return put(root, path.slice(0, -1), rest);
}

function renamed(root: Json, path: Path, key: string): Json {
  const holder = valueAt(root, path.slice(0, -1));
  if (!isObject(holder) || path.length === 0) return root;
  if (own(holder, key) !== undefined) throw OBSTACLES.keyTaken(key);
  const members = Object.entries(holder).map(([old, value]) => [old === path.at(-1) ? key : old, value] as const);
  return put(root, path.slice(0, -1), Object.fromEntries(members));
}
