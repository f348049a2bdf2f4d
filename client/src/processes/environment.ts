/** Somebody else's program has no business with the API key or address. Windows ignores the case of a name. */
export function isWithheld(variable: string): boolean {
  return /^ANTHROPIC_/i.test(variable);
}

export function environmentForChild(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).filter(
      (pair): pair is [string, string] => pair[1] !== undefined && !isWithheld(pair[0]),
    ),
  );
}

/** For a config that asks for a variable. A withheld one is empty, not missing, so that the server still starts. */
export function variableForChild(name: string, fallback?: string): string | undefined {
  return isWithheld(name) ? (fallback ?? '') : (process.env[name] ?? fallback);
}
