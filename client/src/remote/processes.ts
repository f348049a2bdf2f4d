import treeKill from 'tree-kill';

/** A runner such as `npx` or a shell does not pass a signal on to what it started. */
export function endProcessTree(pid: number | null | undefined): Promise<void> {
  return new Promise((resolve) => (pid ? treeKill(pid, 'SIGKILL', () => resolve()) : resolve()));
}

/** Somebody else's program has no business with the API key or address. */
export function environmentForChild(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).filter(
      (pair): pair is [string, string] => pair[1] !== undefined && !pair[0].startsWith('ANTHROPIC_'),
    ),
  );
}
