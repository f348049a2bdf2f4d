import { unicodeAliases, unicodeBaseName } from 'unicode-name';

/** Code points by the names that Python's `\N{…}` takes. Ideographs are named by their number, and need no table. */
export function characterNames(): Record<string, number> {
  const names: Record<string, number> = {};
  for (let code = 0; code < 0xe0200; code++) {
    const character = String.fromCodePoint(code);
    if (/[\p{Cn}\p{Cs}\p{Co}\p{Unified_Ideograph}\p{sc=Tangut}]/u.test(character)) continue;
    for (const name of [unicodeBaseName(character) ?? [], ...Object.values(unicodeAliases(character) ?? {})].flat())
      names[name] = code;
  }
  return names;
}
