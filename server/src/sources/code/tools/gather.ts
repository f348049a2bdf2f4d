// From all that the modules of a package have shown to each tool once.
import { WRAPPED } from '../../../model/dialect.ts';
import type { Node } from '../syntax.ts';
import { withoutEchoes } from './echoes.ts';
import { extentOf, sharedExtents } from './extents.ts';
import { marksOf } from './marks.ts';
import { withPrefixes } from './mounts.ts';
import type { MountSighting, RequestSighting, Sighting } from './sighting.ts';

export interface Definition {
  /** The one that tells most. */
  sighting: Sighting;
  extent: Node;
}

export interface Gathered {
  requests: { request: RequestSighting; tools: Definition[] }[];
  /** The tools that no request sends: the first of each name. */
  first: Definition[];
  /** Later ones of a name that are surely given together with the first. */
  repeats: Definition[];
  /** Later ones of a name that may stand in for the first. No name is twice in one of these lists. */
  alternatives: Definition[][];
}

function isSameTool(a: Sighting, b: Sighting): boolean {
  const [one, other] = [marksOf(a), marksOf(b)];
  if (one.description && one.description.at === other.description?.at) return true;
  // Two registrations that only share a constant for the name are two tools.
  const areBothWhole =
    one.isDescribed && other.isDescribed && a.holder !== undefined && b.holder !== undefined && a.site !== b.site;
  return one.name?.at === other.name?.at && !areBothWhole;
}

/** `isOurs` tells the files of the package from those that it only imports. */
export function gather(
  sightings: readonly (Sighting | MountSighting)[],
  allRequests: readonly RequestSighting[],
  isOurs: (node: Node) => boolean,
): Gathered {
  const requests = [...Map.groupBy(allRequests, ({ site }) => site).values()]
    .map((versions) => versions.reduce((most, next) => (next.tools.length > most.tools.length ? next : most)))
    .filter(({ site }) => isOurs(site));
  const sent = new Set(requests.flatMap(({ tools }) => tools));
  const gathered: Gathered = { requests: [], first: [], repeats: [], alternatives: [] };
  const extents = new Map<Sighting, Node>();
  const addAlternative = (definition: Definition, rank: number): unknown =>
    (gathered.alternatives[rank] ??= []).push(definition);

  const served = withPrefixes(
    sightings.filter((each) => 'tool' in each),
    sightings.filter((each) => 'mounted' in each),
  );
  const all = withoutEchoes([...new Set([...served, ...sent])]);
  const shared = sharedExtents(all);
  for (const [label, namesakes] of Map.groupBy(all, (each) => marksOf(each).label)) {
    const definitions = groupAsTools(namesakes).flatMap((views): Definition[] => {
      const extent = extentOf(views, shared);
      for (const view of sent.size > 0 ? views : []) extents.set(view, extent);
      return views.some((view) => sent.has(view)) || !isOurs(extent)
        ? []
        : [{ sighting: views.reduce(moreTelling), extent }];
    });
    let rank = 0;
    for (const [index, definition] of definitions.entries()) {
      if (index === 0 || label === undefined) gathered.first.push(definition);
      else if (areTogether(definitions[0]!.sighting, definition.sighting)) gathered.repeats.push(definition);
      else addAlternative(definition, rank++);
    }
  }

  gathered.requests = requests.map((request) => {
    const seen = new Map<string | undefined, number>();
    const tools = request.tools.flatMap((sighting) => {
      const extent = extents.get(sighting) ?? extentOf([sighting], shared);
      const definition = { sighting, extent: isOurs(extent) ? extent : request.site };
      const { label, isNamed } = marksOf(sighting);
      const count = seen.get(label) ?? 0;
      seen.set(label, count + 1);
      // In a list that is put together under conditions, two tools of one name may never meet.
      if (count === 0 || !isNamed || !request.mayHaveMore) return definition;
      addAlternative(definition, gathered.alternatives.length);
      return [];
    });
    return { request, tools };
  });
  return gathered;
}

function groupAsTools(namesakes: readonly Sighting[]): Sighting[][] {
  if (namesakes.length === 1) return [[...namesakes]];
  const tools: Sighting[][] = [];
  const byOrigin = new Map<Node | undefined, Sighting[]>();
  for (const sighting of namesakes) {
    const { name, description } = marksOf(sighting);
    const keys = [description?.at ?? [], name?.at ?? []].flat();
    const views =
      keys
        .map((key) => byOrigin.get(key))
        .find((found) => found && (isSameTool(found[0]!, sighting) || isSameTool(found.at(-1)!, sighting))) ?? [];
    if (views.push(sighting) === 1) tools.push(views);
    for (const key of keys) byOrigin.set(key, views);
  }
  return tools;
}

/** Of two that tell as much, the later is derived from the earlier, and so is nearer to what is sent. */
function moreTelling(earlier: Sighting, later: Sighting): Sighting {
  const score = (each: Sighting): number => -2 * marksOf(each).doubts - Number(each.library.dialect === WRAPPED);
  return score(later) >= score(earlier) ? later : earlier;
}

function areTogether(a: Sighting, b: Sighting): boolean {
  const isOneBranch = a.branch === b.branch || (a.branch?.isTopLevel === true && b.branch?.isTopLevel === true);
  return isOneBranch && a.holder !== undefined && a.holder === b.holder && marksOf(a).isNamed && marksOf(b).isNamed;
}
