import { MAX_CLIENT_TEXT } from '../../api/limits.ts';
import { isForMcpClient } from '../../model/dialect.ts';
import type { Instructions } from '../../model/problem.ts';
import { asObject, type Json } from '../../shared/json.ts';
import { quote, thousands } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { mcpTool } from '../samples.ts';

const LIMIT = thousands(MAX_CLIENT_TEXT);

export const truncatedText: Rule = {
  id: 'truncated-text',
  severity: 'warning',
  summary: `An MCP tool's description, or a server's instructions, has more than ${LIMIT} characters.`,
  why: 'Claude Code cuts both at that length, so Claude never reads the rest. Put what matters first, and move details into the descriptions of the arguments.',
  evidence: EVIDENCE.claudeCode,
  fixability: 'none',
  samples: {
    bad: { serverInfo: { name: 'depot' }, instructions: 'Track a parcel first. '.repeat(100), tools: [mcpTool()] },
    good: { serverInfo: { name: 'depot' }, instructions: 'Track a parcel first.', tools: [mcpTool()] },
  },
  checkEntry({ entry: { dialect, description = '' }, subject, report }): void {
    if (isForMcpClient(dialect) && description.length > MAX_CLIENT_TEXT)
      report({ path: ['description'], message: describeCut(`The description of ${subject} has`, description) });
  },
  checkFile({ value, problems, report }): void {
    for (const { text, ...spot } of problems.instructions?.() ?? instructionsIn(value))
      if (text.length > MAX_CLIENT_TEXT)
        report({ ...spot, message: describeCut("The server's instructions have", text) });
  },
};

/** A saved listing has them beside its tools. In other files the same key may hold a prompt. */
function instructionsIn(value: Json | undefined): Instructions[] {
  const { instructions: text, serverInfo } = asObject(value) ?? {};
  return typeof text === 'string' && serverInfo !== undefined ? [{ text, path: ['instructions'] }] : [];
}

function describeCut(subjectAndVerb: string, text: string): string {
  const lost = quote(text.slice(MAX_CLIENT_TEXT).toWellFormed());
  return `${subjectAndVerb} ${thousands(text.length)} characters. Claude Code keeps ${LIMIT}, and drops the rest from ${lost} on.`;
}
