// Programs that list tools. The client runs them, and hands what they said to the analysis.

export const PROGRAM_KINDS = ['mcp', 'command'] as const;

export interface Program {
  /** That of its settings, in which it runs. */
  folder: string;
  kind: (typeof PROGRAM_KINDS)[number];
  /** As it is written. For `mcp` it may be a URL. */
  command: string;
}

/** `repeated` is what a second run gave, if there was one. A `failure` is a sentence. */
export type ProgramOutput = { text: string; repeated?: string | undefined } | { failure: string };

export interface ProgramState extends Program {
  /** The folder or the file that holds its code. */
  code: string | undefined;
  /** Another one as soon as a file of its code has changed on disk. */
  codeVersion: string;
}

export function programKey({ folder, kind, command }: Program): string {
  return JSON.stringify([folder, kind, command]);
}
