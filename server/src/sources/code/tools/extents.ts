// Which stretch of code counts as a tool's definition.
import { encloses, type Node } from '../syntax.ts';
import { marksOf } from './marks.ts';
import type { Sighting } from './sighting.ts';

/** The loops and wrappers that tools of several names pass through. */
export function sharedExtents(sightings: readonly Sighting[]): ReadonlySet<Node> {
  const labels = new Map<Node, string | undefined>();
  const shared = new Set<Node>();
  for (const sighting of sightings) {
    const { label, isNamed } = marksOf(sighting);
    for (const node of isNamed ? sighting.extents : []) {
      if (labels.has(node) && labels.get(node) !== label) shared.add(node);
      labels.set(node, label);
    }
  }
  return shared;
}

/** The call, object, class or function in which a tool's own text stands, given all the views of that tool. */
export function extentOf(views: readonly Sighting[], shared: ReadonlySet<Node>): Node {
  // This runs for every tool of a package after each edit, and `flatMap` is slow.
  const own: Node[] = [];
  for (const { extents } of views) for (const node of extents) if (!shared.has(node)) own.push(node);
  const { origins } = marksOf(views[0]!);
  for (const part of origins.keys()) {
    const holdsPart = (node: Node): boolean =>
      views.some((view) => {
        const origin = marksOf(view).origins[part];
        return origin !== undefined && encloses(node, origin);
      });
    const extent = own.find(holdsPart);
    if (extent) return extent;
  }
  const [description, name] = origins;
  const { site } = views[0]!;
  if (description && encloses(site, description)) return site;
  const definition = own.find(({ kind }) => kind !== 'call');
  if (definition) return definition;
  // In a table, all that a tool has to itself is its texts.
  const apart = (node: Node | undefined): Node[] => (node && !encloses(site, node) ? [node] : []);
  const candidates = [...own, ...apart(name)];
  return candidates.find(({ file }) => file === description?.file) ?? candidates[0] ?? apart(description)[0] ?? site;
}
