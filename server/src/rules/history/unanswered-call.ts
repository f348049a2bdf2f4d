import { inRequest } from '../../model/request.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { interruptionFixes, pairingFixes } from './answer-fixes.ts';
import { nameOfCall, pairingFaultsIn, resultTypeFor, severityIn } from './conversation.ts';
import { afterQuestion, assistant, call, result, user } from './history-samples.ts';
import { removalFixes } from './removal-fixes.ts';

export const unansweredCall: Rule = {
  id: 'unanswered-call',
  severity: 'error',
  summary: 'A call in the history has no result.',
  why: "The next user turn must hold a `tool_result` for each `tool_use`, or in Converse a `toolResult` for each `toolUse`. A search, or a call of any other server tool or MCP tool, needs its result before the assistant's turn ends, so send each response back whole. Such a call may stay pending at the end of the history, and while the user turns hold only results. A history that ends on a `tool_use` gets a warning, since it may be a record that is not sent.",
  apiMessage: [
    '`tool_use` ids were found without `tool_result` blocks immediately after',
    'tool use with id … was found without a corresponding … block',
    'Expected toolResult blocks for the following Ids',
  ],
  evidence: `${EVIDENCE.reports}; ${EVIDENCE.serverTools}`,
  fixability: 'unsafe',
  samples: {
    bad: afterQuestion(assistant([call()]), user('Are you there?')),
    good: afterQuestion(assistant([call()]), user([result()])),
  },
  checkCatalog({ catalog, report }): void {
    for (const fault of pairingFaultsIn(catalog)) {
      if (fault.is !== 'unanswered' && fault.is !== 'unfinished') continue;
      const { block } = fault;
      const path = inRequest(catalog, ...block.path);
      const lack = `The call of ${nameOfCall(block)} has no ${quote(resultTypeFor(block))}`;
      if (fault.is === 'unfinished') {
        report({
          path,
          severity: severityIn(catalog),
          message: `${lack} in the assistant's turn. Send back every block of a response, or leave the call out too.`,
          fixes: () => removalFixes(catalog, block),
        });
      } else if (fault.reply) {
        const { reply, stray } = fault;
        report({
          path,
          severity: severityIn(catalog),
          message: `${lack} in the next user turn, at messages.${reply.first}.`,
          fixes: () => (stray ? pairingFixes(catalog, stray, block) : interruptionFixes(catalog, reply)),
        });
      } else {
        report({
          path,
          severity: 'warning',
          message: `${lack}, and the history ends here. Add one before sending it.`,
        });
      }
    }
  },
};
