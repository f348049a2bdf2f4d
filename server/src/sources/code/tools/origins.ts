// Where in the code the parts of a tool are written.
import type { Spot } from '../../../model/problem.ts';
import type { Path } from '../../../shared/json.ts';
import { memoize } from '../../../shared/memo.ts';
import type { Dict, Member, Value } from '../evaluation/values.ts';
import type { Node } from '../syntax.ts';
import type { Sighting } from './sighting.ts';

/** Every node that has gone into a tool or its options. */
export const nodesOf = memoize(({ tool, options }: Sighting): ReadonlySet<Node> => {
  const nodes = new Set<Node>();
  const values = new Set<Value>([tool]);
  if (options?.kind === 'dict') values.add(options);
  else if (options) nodes.add(options.kind === 'next argument' ? options.call : options.at);
  for (const value of values) {
    nodes.add(value.at);
    if (value.kind === 'text') for (const part of value.from ?? []) values.add(part);
    if (value.kind === 'list') for (const item of value.items) values.add(item);
    if (value.kind !== 'dict' || value.type) continue;
    for (const { value: inner, written } of value.members.values()) {
      values.add(inner);
      if (written) nodes.add(written.pair).add(written.holder);
    }
  }
  return nodes;
});

/** The node that shows a path best, of those that `isOurs` lets through. */
export function nodeAt(
  root: Dict,
  path: Path,
  anchor: Spot['anchor'],
  isOurs: (node: Node) => boolean,
): Node | undefined {
  let shown: Node | undefined;
  let value: Value = root;
  for (const [depth, step] of path.entries()) {
    const member: Member | undefined = value.kind === 'dict' ? value.members.get(String(step)) : undefined;
    const inner: Value | undefined = value.kind === 'list' ? value.items[Number(step)] : member?.value;
    if (!inner) break;
    const isLast = depth === path.length - 1;
    const isShownWhole =
      isLast && (anchor === 'whole' || (anchor !== 'key' && inner.kind !== 'dict' && inner.kind !== 'list'));
    shown =
      (isShownWhole ? [inner.at, member?.at] : [member?.at, inner.at]).find((node) => node && isOurs(node)) ?? shown;
    value = inner;
  }
  return shown;
}
