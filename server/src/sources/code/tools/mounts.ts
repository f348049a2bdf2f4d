// A server that is mounted on another has its tools listed under a prefix.
import { memoize } from '../../../shared/memo.ts';
import { GAP, get, plainText, type Text } from '../evaluation/values.ts';
import type { MountSighting, Sighting } from './sighting.ts';

export function withPrefixes(sightings: readonly Sighting[], mounts: readonly MountSighting[]): readonly Sighting[] {
  if (mounts.length === 0) return sightings;
  const byServer = new Map(mounts.map((mount) => [mount.mounted.at, mount]));
  return sightings.map((sighting) => {
    // A set, since servers that are mounted on each other would lead round for ever.
    const path = new Set([sighting.holder && byServer.get(sighting.holder.at)]);
    for (const mount of path) path.add(mount?.on && byServer.get(mount.on.at));
    return [...path].reduce((inner, mount) => (mount ? prefixed(mount)(inner) : inner), sighting);
  });
}

const prefixed = memoize(({ prefix, on }: MountSighting) =>
  memoize((sighting: Sighting): Sighting => {
    const inner = get(sighting.tool, 'name');
    if (inner?.kind !== 'text') return sighting;
    const name: Text = {
      kind: 'text',
      value: `${plainText(prefix) ?? GAP}_${inner.value}`,
      at: inner.at,
      from: prefix.kind === 'text' ? [prefix, inner] : [inner],
      isGuess: inner.isGuess || prefix.isGuess || prefix.kind !== 'text',
    };
    const members = new Map(sighting.tool.members).set('name', { value: name });
    return { ...sighting, tool: { ...sighting.tool, members }, holder: on };
  }),
);
