import { isObject, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import { paidPartOf, tokensOfPart } from './estimate.ts';

export interface Part {
  /** From the tool. */
  path: Path;
  value: Json;
  /** Of the tool's tokens. */
  share: number;
}

/** The innermost part that holds at least half of a tool's tokens, and its own parts, heaviest first. */
export const heavyPartOf = memoize((tool: JsonObject): { part: Part; members: Part[] } => {
  const definition = paidPartOf(tool);
  const whole = tokensOfPart(definition);
  const membersOf = ({ path, value: holder }: Part): Part[] =>
    (Array.isArray(holder) ? [...holder.entries()] : isObject(holder) ? Object.entries(holder) : [])
      .flatMap(([key, value]) =>
        value === undefined ? [] : { path: [...path, key], value, share: tokensOfPart({ [key]: value }) / whole },
      )
      .sort((a, b) => b.share - a.share);

  let part: Part = { path: [], value: definition, share: 1 };
  let members = membersOf(part);
  while (members[0] && (members[0].share >= 0.5 || part.path.length === 0)) {
    part = members[0];
    members = membersOf(part);
  }
  return { part, members };
});
