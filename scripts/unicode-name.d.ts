declare module 'unicode-name' {
  export function unicodeBaseName(character: string): string | undefined;
  export function unicodeAliases(character: string): Record<string, string[]> | undefined;
}
