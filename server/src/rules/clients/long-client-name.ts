import { MAX_NAME_LENGTH } from '../../api/limits.ts';
import { isForMcpClient } from '../../model/dialect.ts';
import { clientNameOf } from '../../model/namespace.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { mcpTool } from '../samples.ts';

const LONG = 'track_parcel'.padEnd(MAX_NAME_LENGTH - 4, '_again');

export const longClientName: Rule = {
  id: 'long-client-name',
  severity: 'warning',
  summary: `An MCP tool's name has more than ${MAX_NAME_LENGTH} characters once Claude Code has put \`mcp__SERVER__\` before it.`,
  why: "The prefix counts towards the API's limit. Each user picks the server's name, so Toolwright takes the `prefix` in the settings, or the name that the server gives itself, or else `server`.",
  evidence: EVIDENCE.claudeCode,
  fixability: 'none',
  samples: { bad: [mcpTool({ name: LONG })], good: [mcpTool()] },
  checkEntry({ entry: { dialect, name, clientName }, subject, report }): void {
    if (!isForMcpClient(dialect) || name === undefined || name.length > MAX_NAME_LENGTH) return;
    const whole = clientName ?? clientNameOf('server', name);
    if (whole.length > MAX_NAME_LENGTH)
      report({
        path: ['name'],
        message: `In Claude Code, ${subject} is named ${quote(whole)}, which has ${whole.length} characters. The API allows ${MAX_NAME_LENGTH}.`,
      });
  },
};
