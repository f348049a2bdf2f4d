import { inRequest } from '../../model/request.ts';
import { isConverseBlock, toolBlocksOf } from '../../model/turns.ts';
import type { Json } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

const { input_schema: json, ...named } = tool();
const converse = (tools: Json[]): Json => ({
  modelId: 'us.anthropic.claude-sonnet-5',
  messages: [{ role: 'user', content: [{ text: 'Where is my parcel?' }] }],
  toolConfig: { tools },
});

const EMPTY_LIST =
  "Value at 'toolConfig.tools' failed to satisfy constraint: Member must have length greater than or equal to 1";
const NO_CONFIG = 'The toolConfig field must be defined when using toolUse and toolResult content blocks.';

export const missingConverseTools: Rule = {
  id: 'missing-converse-tools',
  severity: 'error',
  summary: 'A Converse request has an empty list of tools, or has tool blocks in its history and no `toolConfig`.',
  why: 'Unlike the Messages API, Converse needs at least one tool in `toolConfig`, and needs `toolConfig` once a message holds `toolUse` or `toolResult`.',
  apiMessage: [EMPTY_LIST, NO_CONFIG],
  evidence: EVIDENCE.reports,
  fixability: 'none',
  samples: { bad: converse([]), good: converse([{ toolSpec: { ...named, inputSchema: { json } } }]) },
  checkCatalog({ catalog, report }): void {
    const request = catalog.converseRequest;
    if (!request || !catalog.isComplete || catalog.entries.length > 0) return;
    if (request.toolConfig !== undefined)
      return report({
        path: inRequest(catalog, 'toolConfig', 'tools'),
        apiMessage: EMPTY_LIST,
        message: 'Converse needs at least one tool in "toolConfig". A request without tools leaves it out.',
      });
    const block = toolBlocksOf(request).find(isConverseBlock);
    if (block)
      report({
        path: inRequest(catalog, ...block.path, block.type),
        apiMessage: NO_CONFIG,
        message: `The request has no "toolConfig", which Converse needs once a message holds ${quote(block.type)}.`,
      });
  },
};
