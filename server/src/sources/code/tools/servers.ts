// What the code of an MCP server shows beside its tools.
import { DEFERRAL_KEYS, SERVED } from '../../../model/dialect.ts';
import { dict, get, plainText, type Dict, type Value } from '../evaluation/values.ts';
import type { Node } from '../syntax.ts';
import type { Sighting } from './sighting.ts';

interface Server {
  name: string | undefined;
  instructions: { text: string; at: Node } | undefined;
}

interface FlagInCode {
  /** In the options. */
  path: string[];
  defers: boolean;
  at: Node;
}

/** Both SDKs and both fastmcps take these as the first argument, as keywords, or in an object of options. */
export function serverOf({ holder, library }: Sighting): Server | undefined {
  if (library.dialect !== SERVED || holder?.kind !== 'unknown' || !holder.given) return undefined;
  const { positional, named } = holder.given;
  const option = (key: string): Value | undefined =>
    [named, ...positional].map((each) => get(each, key)).find((value) => value?.kind === 'text' && !value.isGuess);
  const instructions = option('instructions');
  return {
    name: plainText(option('name') ?? positional[0]),
    instructions: instructions && { text: plainText(instructions)!, at: instructions.at },
  };
}

/** The library passes them on or drops them, and either way no client reads them. */
export function strayFlagsOf({ library, options, annotations, site }: Sighting): FlagInCode[] {
  if (library.dialect !== SERVED) return [];
  const written = options?.kind === 'dict' ? options : dict({ annotations }, site);
  return [[], ['annotations'], ['_meta'], ['meta']].flatMap((holder) => {
    const members = asDict(get(written, ...holder))?.members;
    return DEFERRAL_KEYS.flatMap((key) => {
      const { value, at } = members?.get(key) ?? {};
      return value?.kind === 'scalar' && typeof value.value === 'boolean'
        ? { path: [...holder, key], defers: value.value, at: at ?? value.at }
        : [];
    });
  });
}

/** Python also writes annotations as a call of their class. */
function asDict(value: Value | undefined): Dict | undefined {
  return value?.kind === 'dict' ? value : value?.kind === 'unknown' ? value.given?.named : undefined;
}
