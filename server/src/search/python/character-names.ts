import { createRequire } from 'node:module';

/** The table is large and `\N{…}` is rare, so it is a file of its own, which the build writes and first use reads. */
export function characterNamed(name: string): number | undefined {
  const ideograph = /^CJK UNIFIED IDEOGRAPH-([\dA-F]{4,5})$/.exec(name);
  if (ideograph) {
    const code = Number.parseInt(ideograph[1]!, 16);
    return /\p{Unified_Ideograph}/u.test(String.fromCodePoint(code)) ? code : undefined;
  }
  const names = createRequire(import.meta.url)('#character-names') as Record<string, number | undefined>;
  return names[name.toUpperCase()];
}
