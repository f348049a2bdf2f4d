import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { asObject, asString } from '../../../server/src/catalog/json.ts';
import { parseValue } from '../../../server/src/catalog/parse.ts';
import { quote } from '../../../server/src/prose.ts';
import { DEFAULT_LIMIT, SEARCH_FIELD, type Search } from '../../../server/src/protocol.ts';
import { endProcessTree, environmentForChild } from '../remote/processes.ts';

const TIMEOUT_SECONDS = 60;

/** Runs the user's command with the search on its standard input, and reads the tools that it refers to. */
export async function runOwnSearcher(
  command: string,
  search: Search,
  catalogPath: string,
  signal: AbortSignal,
): Promise<string[]> {
  const child = spawn(command, { shell: true, env: { ...environmentForChild(), TOOLWRIGHT_CATALOG: catalogPath } });
  const stop = (): void => void endProcessTree(child.pid);
  const timer = setTimeout(stop, TIMEOUT_SECONDS * 1000);
  signal.addEventListener('abort', stop);
  try {
    // A searcher that answers without reading closes the pipe.
    child.stdin
      .on('error', () => {})
      .end(JSON.stringify({ [SEARCH_FIELD[search.mode]]: search.text, limit: search.limit ?? DEFAULT_LIMIT }));
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    if (child.signalCode) throw new Error(`The searcher was stopped; it gets ${TIMEOUT_SECONDS} s.`);
    if (child.exitCode !== 0)
      throw new Error(`The searcher exited with ${child.exitCode}. ${errors.trim().slice(-300)}`);
    return readReferences(output);
  } finally {
    clearTimeout(timer);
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
