import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { asObject, asString } from '../../../server/src/catalog/json.ts';
import { parseValue } from '../../../server/src/catalog/parse.ts';
import { quote } from '../../../server/src/prose.ts';
import { DEFAULT_LIMIT, SEARCH_FIELD, type Refusal, type Search } from '../../../server/src/protocol.ts';
import { environmentForChild } from '../remote/child-environment.ts';
import { endProcess, startProcess } from '../remote/processes.ts';

const TIMEOUT_SECONDS = 60;
/** How a shell says that it could not start a command: POSIX's two codes, and that of Windows. */
const NOT_STARTED = new Set([126, 127, 9009]);

/** Runs the user's command with the search on its standard input, and reads the tools that it refers to. */
export async function runOwnSearcher(
  command: string,
  search: Search,
  catalogPath: string,
  signal: AbortSignal,
): Promise<string[] | Refusal> {
  const child = startProcess(command, [], {
    shell: true,
    env: { ...environmentForChild(), TOOLWRIGHT_CATALOG: catalogPath },
  });
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const stop = (): void => void endProcess(child);
  timeout.addEventListener('abort', stop);
  signal.addEventListener('abort', stop);
  try {
    child.stdin.end(JSON.stringify({ [SEARCH_FIELD[search.mode]]: search.text, limit: search.limit ?? DEFAULT_LIMIT }));
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    const said = errors.trim().slice(-300);
    if (timeout.aborted) throw new Error(`The searcher did not finish within ${TIMEOUT_SECONDS} s.`);
    if (child.signalCode) throw new Error(`The searcher was ended by ${child.signalCode}. ${said}`);
    if (NOT_STARTED.has(child.exitCode!)) return { refused: `The searcher could not be started. ${said}` };
    if (child.exitCode !== 0) throw new Error(`The searcher exited with ${child.exitCode}. ${said}`);
    return readReferences(output);
  } finally {
    timeout.removeEventListener('abort', stop);
    signal.removeEventListener('abort', stop);
  }
}

/** A list of blocks, a `tool_result` that holds one, or a block a line. */
function readReferences(output: string): string[] {
  const whole = parseValue(output);
  const values =
    whole === undefined
      ? output
          .split('\n')
          .filter((line) => line.trim())
          .map(parseValue)
      : [whole];
  const blocks = values.flatMap((value) => asObject(value)?.content ?? asObject(value)?.tool_references ?? value);
  const names = blocks
    .flat()
    .map((block) => (asObject(block)?.type === 'tool_reference' ? asString(asObject(block)?.tool_name) : undefined));
  if (names.every((name) => name !== undefined)) return names;
  throw new Error(
    `The searcher must print only blocks like {"type": "tool_reference", "tool_name": "…"}, but printed ${quote(output.trim())}.`,
  );
}
