import type { Catalog } from '../../model/catalog.ts';
import { ANTHROPIC } from '../../model/dialect.ts';
import { inRequest } from '../../model/request.ts';
import { toolBlocksOf, turnsOf, type Turn } from '../../model/turns.ts';
import type { JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { severityIn } from './conversation.ts';
import { afterQuestion, system, user } from './history-samples.ts';

export const misplacedSystemMessage: Rule = {
  id: 'misplaced-system-message',
  severity: 'error',
  summary:
    'A system message, such as one with a `tool_addition`, does not stand between a user turn and the answer to it.',
  why: "It must precede an assistant message or end the list. It must also follow a user message, or an assistant message that ends with a server tool's result. One that has an `output_config` and no content may stand anywhere.",
  apiMessage: "role 'system' must precede an 'assistant' message or end the array",
  evidence: EVIDENCE.systemMessages,
  fixability: 'none',
  samples: {
    bad: afterQuestion(system('Be brief.'), user('It is urgent.')),
    good: afterQuestion(user('It is urgent.'), system('Be brief.')),
  },
  checkCatalog({ catalog, report }): void {
    const { request } = catalog;
    if (!request || !showsMessagesFormat(catalog, request)) return;
    for (const { index, message } of faultsOf(request))
      report({ path: inRequest(catalog, 'messages', index, 'role'), severity: severityIn(catalog), message });
  },
};

/** A gateway takes system messages anywhere, and a request to one that has no tools looks like any other. */
function showsMessagesFormat({ tally }: Catalog, request: JsonObject): boolean {
  const changesTools = ({ blocks }: Turn): boolean => blocks.some(({ type }) => type.startsWith('tool_'));
  return (
    tally.byDialect.has(ANTHROPIC) ||
    tally.typed.some(({ builtIn }) => builtIn) ||
    toolBlocksOf(request).length > 0 ||
    turnsOf(request).some(changesTools)
  );
}

const faultsOf = memoize((request: JsonObject) =>
  turnsOf(request).flatMap((turn, position, turns) =>
    turn.role === 'system' ? (faultOf(turns[position - 1], turn, turns[position + 1]) ?? []) : [],
  ),
);

function faultOf(
  before: Turn | undefined,
  turn: Turn,
  after: Turn | undefined,
): { index: number; message: string } | undefined {
  if (!before)
    return {
      index: turn.first,
      message:
        'A system message cannot open the conversation. Its first instructions belong in the request\'s "system".',
    };
  if (after?.role === 'user')
    return {
      index: turn.last,
      message: `This system message is followed by a user message, at messages.${after.first}. It must precede an assistant message or end the list.`,
    };
  const { kind, type } = before.blocks.at(-1) ?? {};
  if (before.role !== 'assistant' || kind === 'server result' || kind === 'untold' || type === 'compaction')
    return undefined;
  return {
    index: turn.first,
    message: `This system message follows an assistant message, at messages.${before.last}. It must follow a user message or a server tool's result.`,
  };
}
