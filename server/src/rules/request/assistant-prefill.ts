import { hasOnlyMessagesKeys } from '../../model/envelope.ts';
import { inRequest } from '../../model/request.ts';
import { toolBlocksOf, turnsOf } from '../../model/turns.ts';
import { valueAt } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

export const assistantPrefill: Rule = {
  id: 'assistant-prefill',
  severity: 'error',
  summary: 'The conversation ends with an assistant message, on a model of 4.6 or later.',
  why: 'These models take no prefill. A turn that is sent back after `pause_turn` or with a `resumption` token is not one, and a `fallback_credit_token` authorises one. In what may be the record of a finished conversation, it is a warning.',
  apiMessage: 'This model does not support assistant message prefill. The conversation must end with a user message.',
  evidence: EVIDENCE.errors,
  fixability: 'none',
  samples: {
    bad: request([tool()], {
      messages: [
        { role: 'user', content: 'Where is my parcel?' },
        { role: 'assistant', content: 'It is' },
      ],
    }),
    good: request([tool()]),
  },
  checkCatalog({ catalog, report }): void {
    const { request: body, model } = catalog;
    if (!body || model?.prefill !== false || body.fallback_credit_token || valueAt(body, ['resumption', 'token']))
      return;
    const turn = turnsOf(body).at(-1);
    if (turn?.role !== 'assistant') return;
    const isPaused = turn.blocks.some(({ kind, type }) => kind.startsWith('server') || type === 'compaction');
    const hasLostItsTools = body.tools === undefined && toolBlocksOf(body).length > 0;
    const mayBeRecord = !hasOnlyMessagesKeys(body) || body.max_tokens === undefined || hasLostItsTools;
    if (!isPaused)
      report({
        severity: mayBeRecord ? 'warning' : 'error',
        path: inRequest(catalog, 'messages', turn.last, 'role'),
        message: `The conversation ends with an assistant message, and ${model.id} refuses such a prefill.`,
      });
  },
};
