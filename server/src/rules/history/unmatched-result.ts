import { inRequest } from '../../model/request.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { pairingFixes } from './answer-fixes.ts';
import { callTypeFor, nameOfCall, pairingFaultsIn, severityIn } from './conversation.ts';
import { afterQuestion, assistant, call, result, user } from './history-samples.ts';
import { removalFixes } from './removal-fixes.ts';

export const unmatchedResult: Rule = {
  id: 'unmatched-result',
  severity: 'error',
  summary: 'A result in the history answers no call.',
  why: "A `tool_result` answers a `tool_use` of the turn before, or one that is still running, and Converse's `toolResult` a `toolUse`. The result of a search or another server tool follows its call in the assistant's turn, and the caller never answers such a call. Trimming a history between a call and its result is the usual cause.",
  apiMessage: [
    'unexpected `tool_use_id` found in `tool_result` blocks',
    'The number of toolResult blocks exceeds the number of toolUse blocks of previous turn.',
  ],
  evidence: `${EVIDENCE.reports}; ${EVIDENCE.search}`,
  fixability: 'unsafe',
  samples: {
    bad: afterQuestion(assistant([call()]), user([result(), result('toolu_2')])),
    good: afterQuestion(assistant([call()]), user([result()])),
  },
  checkCatalog({ catalog, report }): void {
    for (const fault of pairingFaultsIn(catalog)) {
      if (fault.is !== 'unasked' && fault.is !== 'answering a server') continue;
      const { block } = fault;
      const unanswered = fault.is === 'unasked' ? fault.unanswered : undefined;
      const where = block.kind === 'result' ? 'in the turn before' : "before it in the assistant's turn";
      report({
        path: inRequest(catalog, ...block.path),
        severity: severityIn(catalog),
        message:
          fault.is === 'unasked'
            ? `This ${quote(block.type)} answers ${quote(block.id)}, but no ${quote(callTypeFor(block))} ${where} has that id.`
            : `This ${quote(block.type)} answers the call of ${nameOfCall(fault.call)}, which the API runs and answers itself.`,
        fixes: () => (unanswered ? pairingFixes(catalog, block, unanswered) : removalFixes(catalog, block)),
      });
    }
  },
};
