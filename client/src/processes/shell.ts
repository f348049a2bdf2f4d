import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { MAX_FILE_BYTES } from '../../../server/src/shared/files.ts';
import { environmentForChild } from './environment.ts';
import { endProcess, startProcess } from './lifetime.ts';

export interface ShellOptions {
  signal: AbortSignal;
  timeoutSeconds: number;
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
  /** For what the command has said, before it is cut. */
  mask?: (text: string) => string;
}

export interface ShellResult {
  output: Buffer;
  /** What went wrong, as the rest of a sentence about the command, with the last that it said. */
  problem: string | undefined;
  wasStarted: boolean;
}

/** How a shell says that it could not start a command: POSIX's two codes, and that of Windows. */
const NOT_STARTED = new Set([126, 127, 9009]);

/** Runs a command of the user's to its end, and then ends whatever it has left running. */
export async function runInShell(
  command: string,
  { signal, timeoutSeconds, cwd, env, input = '', mask = (text) => text }: ShellOptions,
): Promise<ShellResult> {
  signal.throwIfAborted();
  const child = startProcess(command, [], { shell: true, cwd, env: { ...environmentForChild(), ...env } });
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  const stop = (): void => void endProcess(child);
  for (const each of [timeout, signal]) each.addEventListener('abort', stop);
  child.once('exit', stop);
  try {
    child.stdin.end(input);
    const [output, errors] = await Promise.all([
      readBounded(child.stdout, stop),
      readBounded(child.stderr, stop),
      once(child, 'close'),
    ]);
    const wasStarted = !NOT_STARTED.has(child.exitCode!);
    const end = (): string | undefined => {
      if (!output || !errors) return 'printed more than 50 MB.';
      if (timeout.aborted) return `did not finish within ${timeoutSeconds} s.`;
      if (child.signalCode) return `was ended by ${child.signalCode}.`;
      if (!wasStarted) return 'could not be started.';
      return child.exitCode === 0 ? undefined : `exited with ${child.exitCode}.`;
    };
    const said = (): string =>
      mask(String((errors?.length ? errors : output) ?? ''))
        .trim()
        .slice(-300);
    const problem = end();
    return { output: output ?? Buffer.alloc(0), problem: problem && `${problem} ${said()}`.trim(), wasStarted };
  } finally {
    for (const each of [timeout, signal]) each.removeEventListener('abort', stop);
  }
}

async function readBounded(stream: Readable, onExcess: () => void): Promise<Buffer | undefined> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of stream as AsyncIterable<Buffer>) {
    pieces.push(piece);
    size += piece.length;
    if (size > MAX_FILE_BYTES) {
      onExcess();
      return undefined;
    }
  }
  return Buffer.concat(pieces);
}
