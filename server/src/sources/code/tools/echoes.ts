// Sightings that only repeat, with less to tell, what another one shows.
import { WRAPPED } from '../../../model/dialect.ts';
import { plainText } from '../evaluation/values.ts';
import { marksOf } from './marks.ts';
import type { Sighting } from './sighting.ts';

export function withoutEchoes(sightings: readonly Sighting[]): readonly Sighting[] {
  return withoutNameless(withoutRenamed(withoutPresumed(sightings)));
}

/** A function that is seen being registered needs no presuming, and one with two such decorators is one tool. */
function withoutPresumed(sightings: readonly Sighting[]): readonly Sighting[] {
  if (!sightings.some(({ isPresumed }) => isPresumed)) return sightings;
  const registered = new Set(
    sightings.flatMap((each) => (each.isPresumed || !marksOf(each).isNamed ? [] : each.definition)),
  );
  const outermost = new Map(sightings.filter((each) => each.isPresumed).map((each) => [each.definition, each]));
  return sightings.filter(
    (each) => !each.isPresumed || (!registered.has(each.definition) && outermost.get(each.definition) === each),
  );
}

/** What a project's own object calls its name may be a title, or lack the prefix that it is registered with. */
function withoutRenamed(sightings: readonly Sighting[]): readonly Sighting[] {
  if (!sightings.some(({ library }) => library.dialect === WRAPPED)) return sightings;
  const registered = sightings.filter((each) => each.library.dialect !== WRAPPED && marksOf(each).isNamed).map(marksOf);
  const labels = new Set(registered.map(({ label }) => label));
  const origins = new Set(
    registered.flatMap(({ description }) => (description?.kind === 'text' ? description.at : [])),
  );
  return sightings.filter((each) => {
    const { label, description } = marksOf(each);
    return (
      each.library.dialect !== WRAPPED ||
      labels.has(label) ||
      description?.kind !== 'text' ||
      !origins.has(description.at)
    );
  });
}

/** A wrapper, followed without its arguments, shows a tool without a name. So does a loop over tools found elsewhere. */
function withoutNameless(sightings: readonly Sighting[]): readonly Sighting[] {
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
