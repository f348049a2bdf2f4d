import { inRequest } from '../../model/request.ts';
import { asArray, asObject, asString } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

export const assistantPrefill: Rule = {
  id: 'assistant-prefill',
  severity: 'error',
  summary: 'The conversation ends with an assistant message, on a model of 4.6 or later.',
  why: 'These models take no prefill. A turn that is sent back after `pause_turn` is not one.',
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
    const messages = asArray(catalog.request?.messages);
    const last = asObject(messages.at(-1));
    if (last?.role !== 'assistant' || catalog.model?.prefill !== false) return;
    const isPaused = asArray(last.content).some((block) =>
      /^(server_tool_use|mcp_tool_use|compaction)$|_tool_result$/.test(asString(asObject(block)?.type) ?? ''),
    );
    if (!isPaused)
      report({
        path: inRequest(catalog, 'messages', messages.length - 1, 'role'),
        message: `The conversation ends with an assistant message, and ${catalog.model.id} refuses such a prefill.`,
      });
  },
};
