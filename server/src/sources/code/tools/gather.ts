// From all that the modules of a package have shown to each tool once.
import { WRAPPED } from '../../../model/dialect.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { memoize } from '../../../shared/memo.ts';
import { get, plainText, type Value } from '../evaluation/values.ts';
import { encloses, type Node } from '../syntax.ts';
import type { RequestSighting, Sighting } from './sighting.ts';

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

/** All that identifies a sighting. */
const marksOf = memoize(({ tool }: Sighting) => {
  const body = get(tool, 'function') ?? tool;
  const [name, description] = [get(body, 'name') ?? get(body, 'type'), get(body, 'description')];
  const schema = get(body, 'input_schema') ?? get(body, 'inputSchema');
  const isTold = (value: Value | undefined): boolean => value?.kind !== 'unknown' && !value?.isGuess;
  const doubts = [name, description, schema].reduce(
    (sum, value) => sum + (isTold(value) ? 0 : value?.kind === 'unknown' ? 2 : 1),
    0,
  );
  const origins = [description, name, schema].flatMap((value) => (value && value.kind !== 'unknown' ? value.at : []));
  return {
    name,
    description,
    label: plainText(name),
    isNamed: isTold(name),
    isDescribed: description !== undefined && isTold(description),
    doubts,
    origins,
  };
});

/** The call, object, class or function in which a tool's own text stands, rather than a wrapper that many pass through. */
const extentOf = memoize((sighting: Sighting): Node => {
  const { origins } = marksOf(sighting);
  for (const origin of origins) {
    const extent = sighting.extents.find((node) => encloses(node, origin));
    if (extent) return extent;
  }
  return marksOf(sighting).name?.kind === 'text' ? marksOf(sighting).name!.at : sighting.site;
});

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
  sightings: readonly Sighting[],
  allRequests: readonly RequestSighting[],
  isOurs: (node: Node) => boolean,
): Gathered {
  const requests = [...groupBy(allRequests, ({ site }) => site).values()]
    .map((versions) => versions.reduce((most, next) => (next.tools.length > most.tools.length ? next : most)))
    .filter(({ site }) => isOurs(site));
  const sent = new Set(requests.flatMap(({ tools }) => tools));
  const gathered: Gathered = { requests: [], first: [], repeats: [], alternatives: [] };
  const extents = new Map<Sighting, Node>();
  const addAlternative = (definition: Definition, rank: number): unknown =>
    (gathered.alternatives[rank] ??= []).push(definition);

  for (const [label, namesakes] of groupBy(
    withoutEchoes([...new Set([...sightings, ...sent])]),
    (each) => marksOf(each).label,
  )) {
    const definitions = groupAsTools(namesakes).flatMap((views): Definition[] => {
      const extent =
        views.map(extentOf).find((node, index) => node !== marksOf(views[index]!).name?.at) ?? extentOf(views[0]!);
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
      const extent = extents.get(sighting) ?? extentOf(sighting);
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

/** A wrapper, followed without its arguments, shows a tool without a name. So does a loop over tools found elsewhere. */
function withoutEchoes(sightings: readonly Sighting[]): readonly Sighting[] {
  if (sightings.every((each) => marksOf(each).isNamed)) return sightings;
  const named = sightings.filter((each) => marksOf(each).isNamed);
  const explained = new Set(named.flatMap((each) => [each.site, marksOf(each).description?.at ?? each.site]));
  const hasOwnWrappers = named.some(({ library }) => library.dialect === WRAPPED);
  return sightings.filter((each) => {
    const { isNamed, label, description } = marksOf(each);
    if (isNamed) return true;
    if (explained.has(each.site) || (description && explained.has(description.at))) return false;
    return !hasOwnWrappers || /\w{2}/.test(`${label ?? ''} ${plainText(description) ?? ''}`);
  });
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
