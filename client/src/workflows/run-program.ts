// Runs a program of a project's sources, for the editor and the command line.
import { decode, exactText } from '../../../server/src/shared/encoding.ts';
import type { Program, ProgramOutput } from '../../../server/src/shared/programs.ts';
import type { ListOptions } from '../mcp/client.ts';
import { serverFromAddress } from '../mcp/config.ts';
import { credentialsOf } from '../mcp/credentials.ts';
import { describeServer, maskerFor, withoutCredentials } from '../mcp/masking.ts';
import { environmentForChild } from '../processes/environment.ts';
import { runInShell } from '../processes/shell.ts';

export interface RunOptions extends Pick<ListOptions, 'signal' | 'openBrowser'> {
  /** Whether to run it a second time, to see whether it says the same. */
  repeats: boolean;
  /** Gets the first run's output while the second is under way. */
  onFirst?: (output: ProgramOutput) => unknown;
}

/** A first run may have to compile the program. */
const TIMEOUT_SECONDS = 120;

export async function runProgram(program: Program, options: RunOptions): Promise<ProgramOutput> {
  const first = await runOnce(program, options);
  if (!options.repeats || 'failure' in first) return first;
  await options.onFirst?.(first);
  const second = await runOnce(program, options);
  return 'failure' in second
    ? { failure: `It answered once, and then failed. ${second.failure}` }
    : { ...first, repeated: second.text };
}

/** Without the credentials that its command or URL may hold. */
export function describeProgram({ kind, command }: Program): string {
  const server = serverFromAddress(command);
  return kind === 'mcp' ? describeServer(server) : withoutCredentials(command, server);
}

async function runOnce(
  { folder, kind, command }: Program,
  { signal, openBrowser }: RunOptions,
): Promise<ProgramOutput> {
  const limits = { signal, timeoutSeconds: TIMEOUT_SECONDS };
  try {
    if (kind === 'mcp') {
      const { listMcpTools } = await import('../mcp/client.ts');
      return { text: await listMcpTools(serverFromAddress(command, { cwd: folder }), { ...limits, openBrowser }) };
    }
    const { output, problem } = await runInShell(command, { ...limits, cwd: folder, mask: maskerForCommand(command) });
    return problem ? { failure: `It ${problem}` } : { text: exactText(decode(output), 'Its output') };
  } catch (error) {
    return { failure: (error as Error).message };
  }
}

function maskerForCommand(command: string): (text: string) => string {
  const server = serverFromAddress(command);
  return maskerFor(server, credentialsOf(server, { ...environmentForChild(), ...('env' in server && server.env) }));
}
