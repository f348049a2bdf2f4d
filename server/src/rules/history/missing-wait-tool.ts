import { historyIn, inRequest } from '../../model/request.ts';
import { toolBlocksOf } from '../../model/turns.ts';
import { asString, type JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote } from '../../shared/prose.ts';
import type { Fix, Rule } from '../rule.ts';
import { tool } from '../samples.ts';
import { severityIn } from './conversation.ts';
import { afterQuestion, assistant, call, result, user } from './history-samples.ts';

const WAIT_TOOL = { type: 'wait_20261101', name: 'wait' };
const running = afterQuestion(assistant([call()]), user([result('toolu_1', { status: 'running' })]));

export const missingWaitTool: Rule = {
  id: 'missing-wait-tool',
  severity: 'error',
  summary: 'A `tool_result` has the status `running`, and the request has no wait tool.',
  why: 'Claude calls the wait tool when it has nothing to do until a running call ends. Declare it from the first request of a conversation, so that `tools` does not change midway.',
  evidence: 'The types of `@anthropic-ai/sdk`',
  fixability: 'unsafe',
  samples: { bad: running, good: { ...running, tools: [tool(), WAIT_TOOL] } },
  checkCatalog({ catalog, report }): void {
    const { request, tally, lists } = catalog;
    const block = request && firstRunning(request);
    if (!block || !catalog.isComplete) return;
    const tools = [...tally.typed.map((entry) => entry.tool), ...historyIn(catalog).addedTools];
    if (tools.some(({ type }) => asString(type)?.startsWith('wait_'))) return;
    const list = lists.find(({ layout }) => layout === 'array');
    report({
      path: inRequest(catalog, ...block.path, 'status'),
      severity: severityIn(catalog),
      message: `This result leaves its call running, so "tools" needs the tool of type ${quote(WAIT_TOOL.type)}.`,
      fixes: (): Fix[] =>
        list && !catalog.named(WAIT_TOOL.name)
          ? [{ title: 'Add the wait tool', edits: [{ add: [WAIT_TOOL], list, at: 'last' }] }]
          : [],
    });
  },
};

const firstRunning = memoize((request: JsonObject) =>
  toolBlocksOf(request).find(({ type, fields }) => type === 'tool_result' && fields.status === 'running'),
);
