import { parseValue, type Answer, type Document, type Ranker } from '../../../server/src/analysis.ts';
import { readBlock } from '../../../server/src/shared/blocks.ts';
import { asObject } from '../../../server/src/shared/json.ts';
import { quote } from '../../../server/src/shared/prose.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import { DEFAULT_LIMIT, SEARCH_FIELD, type Search } from '../../../server/src/shared/search.ts';
import { runInShell } from '../processes/shell.ts';

const TIMEOUT_SECONDS = 60;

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
  const { output, problem, wasStarted } = await runInShell(command, {
    signal,
    timeoutSeconds: TIMEOUT_SECONDS,
    env: { TOOLWRIGHT_CATALOG: catalogPath },
    input: JSON.stringify({ [SEARCH_FIELD[search.mode]]: search.text, limit: search.limit ?? DEFAULT_LIMIT }),
  });
  if (!wasStarted) return { refused: `The searcher ${problem}` };
  if (problem) throw new Error(`The searcher ${problem}`);
  return readReferences(output.toString());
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
