import type { Catalog } from '../../model/catalog.ts';
import { inRequest } from '../../model/request.ts';
import { isConverseBlock, turnsOf, type TurnBlock } from '../../model/turns.ts';
import type { JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { conversationIn, nameOfCall, pairingFaultsIn, placeOf, severityIn } from './conversation.ts';
import { afterQuestion, assistant, call, result, text, user } from './history-samples.ts';
import { messageOf } from './loose-ends.ts';

export const misplacedBlock: Rule = {
  id: 'misplaced-block',
  severity: 'error',
  summary:
    'A block stands before the results of its turn, beside them while a server call is pending, or in a message of the wrong role.',
  why: "A user turn starts with its results. While a search or another server call is pending, it may hold nothing else, since any other block ends the assistant's turn and leaves that call unanswered. Calls and the results of server tools belong to the assistant. The order in Converse and the role of an MCP block are inferred, so those are warnings.",
  apiMessage: 'tool use with id … was found without a corresponding … block',
  evidence: `${EVIDENCE.reports}; ${EVIDENCE.programmatic}`,
  fixability: 'unsafe',
  samples: {
    bad: afterQuestion(assistant([call()]), user([text('Here it is.'), result()])),
    good: afterQuestion(assistant([call()]), user([result(), text('Here it is.')])),
  },
  checkCatalog({ catalog, report }): void {
    for (const fault of pairingFaultsIn(catalog)) {
      const { block } = fault;
      if (fault.is === 'before a result') {
        report({
          path: inRequest(catalog, ...block.path),
          severity: isConverseBlock(fault.result) ? 'warning' : severityIn(catalog),
          message: `This ${quote(block.type)} block stands before the result for ${quote(fault.result.id)}, at ${placeOf(fault.result)}. Results must come first in their turn.`,
          fixes: () => reorderFixes(catalog, block, fault.result),
        });
      } else if (fault.is === 'beside a pending call') {
        report({
          path: inRequest(catalog, ...block.path),
          severity: severityIn(catalog),
          message: `This ${quote(block.type)} block ends the turn while the call of ${nameOfCall(fault.call)}, at ${placeOf(fault.call)}, has no result. Until it has, a user turn may hold only "tool_result" blocks.`,
        });
      } else if (fault.is === 'in the wrong role') {
        report({
          path: inRequest(catalog, ...block.path),
          severity: block.type.startsWith('mcp_') ? 'warning' : severityIn(catalog),
          message: `This ${quote(block.type)} block belongs in ${block.kind === 'result' ? 'a user' : 'an assistant'} message.`,
        });
      }
    }
  },
};

/** Only within one message, and not past a slot, which may hold results. A cache point stays behind its block. */
function reorderFixes(catalog: Catalog, first: TurnBlock, last: TurnBlock): Fix[] {
  const blocks = blocksByMessage(conversationIn(catalog)!).get(messageOf(last))!;
  if (messageOf(first) !== messageOf(last) || blocks.some(({ kind }) => kind === 'untold')) return [];
  const results: number[] = [];
  const others: number[] = [];
  let group = results;
  for (const [index, { kind, type }] of blocks.entries()) {
    if (type !== 'cachePoint') group = kind === 'result' ? results : others;
    group.push(index);
  }
  const path = inRequest(catalog, ...last.path.slice(0, -1));
  return [
    {
      title: 'Put the results first',
      batch: 'order',
      changes: [{ op: 'reorder', path, order: [...results, ...others] }],
    },
  ];
}

const blocksByMessage = memoize((conversation: JsonObject) =>
  Map.groupBy(
    turnsOf(conversation).flatMap(({ blocks }) => blocks),
    messageOf,
  ),
);
