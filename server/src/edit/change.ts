import type { Path } from '../catalog/json.ts';
import { Tree, type Node } from '../catalog/tree.ts';
import type { Json } from '../protocol.ts';
import { insertMembers, memberStart, removeMember } from './members.ts';
import { marginAt, render, type Style } from './style.ts';
import { Draft, type TextEdit } from './text-edit.ts';

/** An edit in terms of JSON values. One whose path does not apply does nothing. */
export type Change =
  /** Creates what is missing on the path. A new key goes last, or after the key `after`. */
  | { op: 'set'; path: Path; value: Json; after?: string }
  | { op: 'append'; path: Path; value: Json; more?: readonly Json[] }
  | { op: 'remove'; path: Path }
  | { op: 'rename'; path: Path; key: string }
  /** Makes a value the only item of a list or, with a key, the only member of an object. */
  | { op: 'wrap'; path: Path; key?: string }
  /** Replaces an object by one of its members. */
  | { op: 'unwrap'; path: Path; key: string };

/** Each change sees the text that the one before it left. */
export function changeText(text: string, changes: readonly Change[], style: Style): Draft {
  const draft = new Draft(text);
  for (const change of changes) draft.apply(toEdits(new Tree(draft.text), change, style));
  return draft;
}

function toEdits(tree: Tree, change: Change, style: Style): TextEdit[] {
  if (change.op === 'set') return set(tree, change.path, change.value, style, change.after);
  const node = tree.find(change.path);
  if (change.op === 'append') {
    const values = [change.value, ...(change.more ?? [])];
    if (!node || tree.text[node.start] !== '[') return set(tree, change.path, values, style);
    return insertMembers(
      tree,
      node,
      tree.children(node).at(-1),
      values.map((value) => ({ value })),
      style,
    );
  }
  if (!node) return [];
  if (change.op === 'unwrap') return unwrap(tree, node, change.key, style);
  if (change.op === 'wrap') return wrap(node, change.key, style);
  if (change.op === 'rename') return node.keySpan ? [{ ...node.keySpan, text: JSON.stringify(change.key) }] : [];
  return node.parent ? removeMember(tree, node) : [];
}

function set(tree: Tree, path: Path, value: Json, style: Style, after?: string): TextEdit[] {
  const { node, missing } = tree.nearest(path);
  const [key, ...rest] = missing;
  if (key === undefined || tree.text[node.start] !== '{') {
    return [
      {
        start: node.start,
        end: node.end,
        text: render(nest(missing, value), style, marginAt(tree.text, memberStart(node))),
      },
    ];
  }
  const sibling = (after === undefined ? undefined : tree.child(node, after)) ?? tree.children(node).at(-1);
  return insertMembers(tree, node, sibling, [{ key: String(key), value: nest(rest, value) }], style);
}

function nest(path: Path, value: Json): Json {
  return path.reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
}

function wrap({ start, end }: Node, key: string | undefined, { space }: Style): TextEdit[] {
  const [before, after] = key === undefined ? ['[', ']'] : [`{${space}${JSON.stringify(key)}:${space}`, `${space}}`];
  return [
    { start, end: start, text: before },
    { start: end, end, text: after },
  ];
}

function unwrap(tree: Tree, node: Node, key: string, style: Style): TextEdit[] {
  const { text } = tree;
  const inner = tree.child(node, key);
  if (!inner) return [];
  const ownLine = marginAt(text, memberStart(inner)) !== undefined;
  const lift = (part: string): string => (ownLine ? part.replaceAll(`\n${style.indent}`, '\n') : part);
  const comments = [
    ...(text.slice(node.start, inner.start) + text.slice(inner.end, node.end)).matchAll(
      /"(?:[^"\\]|\\.)*"|(\/\/.*\r?\n[ \t]*|\/\*[^]*?\*\/\s*)/g,
    ),
  ];
  const kept = comments.map((found) => found[1] ?? '').join('');
  return [{ start: node.start, end: node.end, text: lift(kept + text.slice(inner.start, inner.end)) }];
}
