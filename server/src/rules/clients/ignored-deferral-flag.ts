import type { Change } from '../../model/change.ts';
import { ALWAYS_LOAD, ANTHROPIC, DEFERRAL_KEYS, isForMcpClient, SERVED } from '../../model/dialect.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import { valueAt, type Path } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { mcpTool } from '../samples.ts';

export const ignoredDeferralFlag: Rule = {
  id: 'ignored-deferral-flag',
  severity: 'warning',
  summary: '`defer_loading` stands where nothing reads it, such as in the `annotations` of an MCP tool.',
  why: `It is a key of the Messages API, beside a tool's name. MCP has no such key, because the client decides. Claude Code defers every MCP tool, unless its \`_meta\` has \`"${ALWAYS_LOAD}": true\`.`,
  evidence: EVIDENCE.claudeCode,
  fixability: 'unsafe',
  samples: {
    bad: [mcpTool({ annotations: { readOnlyHint: true, defer_loading: true } })],
    good: [mcpTool({ annotations: { readOnlyHint: true } })],
  },
  checkEntry({ entry, report }): void {
    for (const holder of deadEndsOf(entry))
      for (const key of DEFERRAL_KEYS) {
        const path = [...holder, key];
        const value = valueAt(entry.written, path);
        if (typeof value !== 'boolean') continue;

        report({
          path,
          asWritten: true,
          anchor: 'key',
          message: describe(entry, path, value),
          fixes: () => [fixFor(entry, path, value)],
        });
      }
  },
  checkFile({ problems, report }): void {
    for (const { entry, path, defers, span } of problems.strayFlags?.() ?? [])
      report({ entry, path, asWritten: true, span, message: describe(entry, path, defers) });
  },
};

/** A saved list may have the flag beside the name, since converting it carries that over. */
function deadEndsOf({ dialect }: Entry): Path[] {
  if (dialect === ANTHROPIC) return [['input_schema']];
  return isForMcpClient(dialect)
    ? [['annotations'], ['_meta'], ['inputSchema'], ...(dialect === SERVED ? [[]] : [])]
    : [];
}

function describe(entry: Entry, path: Path, defers: boolean): string {
  const where = path.length > 1 ? ` in ${quote(path[0])}` : '';
  return `${nameOf(entry)} has ${quote(path.at(-1))}${where}, where nothing reads it. ${adviceFor(entry, defers)}`;
}

function adviceFor({ dialect }: Entry, defers: boolean): string {
  if (dialect === ANTHROPIC) return 'The flag belongs beside the name.';
  return defers
    ? 'Claude Code defers every MCP tool anyway.'
    : `To keep a tool loaded in Claude Code, set "${ALWAYS_LOAD}" in its "_meta".`;
}

function fixFor({ dialect, tool }: Entry, path: Path, defers: boolean): Fix {
  const remove: Change = { op: 'remove', path };
  if (dialect === ANTHROPIC && tool.defer_loading === undefined)
    return { title: 'Move the flag beside the name', changes: [{ op: 'move', from: path, path: ['defer_loading'] }] };
  return dialect === ANTHROPIC || defers
    ? { title: `Remove ${quote(path.at(-1))}`, changes: [remove] }
    : {
        title: `Replace it by "${ALWAYS_LOAD}"`,
        changes: [remove, { op: 'set', path: ['_meta', ALWAYS_LOAD], value: true }],
      };
}
