import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { parseValue, type Answer, type Document, type Ranker } from '../../../server/src/analysis.ts';
import { readBlock } from '../../../server/src/shared/blocks.ts';
import { asObject } from '../../../server/src/shared/json.ts';
import { quote } from '../../../server/src/shared/prose.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import { DEFAULT_LIMIT, SEARCH_FIELD, type Search } from '../../../server/src/shared/search.ts';
import { environmentForChild } from '../processes/environment.ts';
import { endProcess, startProcess } from '../processes/lifetime.ts';

const TIMEOUT_SECONDS = 60;
/** How a shell says that it could not start a command: POSIX's two codes, and that of Windows. */
const NOT_STARTED = new Set([126, 127, 9009]);

/** A searcher of the user's own, over the catalog of a document. */
export function commandRanker(command: string, { path, catalog }: Document): Ranker {
  return {
    async rank(search, signal): Promise<Answer> {
      if (search.mode === 'task') return { status: 'declined', message: 'A task runs only on the API.' };
      try {
        const returned = await runOwnSearcher(command, search, path, signal);
        if ('refused' in returned) return { status: 'declined', message: returned.refused, couldNotRun: true };
        // Printing the whole catalog must not pass. A name outside it fails wherever it stands.
        return {
          returned: returned.filter(
            (name, rank) => rank < (search.limit ?? DEFAULT_LIMIT) || catalog.surelyLacks(name),
          ),
        };
      } catch (error) {
        return { status: 'failed', message: (error as Error).message };
      }
    },
  };
}

/** Runs the user's command with the search on its standard input, and reads the tools that it refers to. */
async function runOwnSearcher(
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
    .map(readBlock)
    .map((block) => (block?.kind === 'reference' ? block.name : undefined));
  if (names.every((name) => name !== undefined)) return names;
  throw new Error(
    `The searcher must print only blocks like {"type": "tool_reference", "tool_name": "…"}, but printed ${quote(output.trim())}.`,
  );
}
