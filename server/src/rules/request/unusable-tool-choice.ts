import type { Catalog } from '../../model/catalog.ts';
import { nameOf } from '../../model/entry.ts';
import { forcingIn, historyIn } from '../../model/request.ts';
import { isPlaceholder } from '../../model/turns.ts';
import { asArray, type Json } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { renameFixes } from '../common-fixes.ts';
import { loadFix } from '../deferral/loading-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

const choosing = (name: string): Json => request([tool()], { tool_choice: { type: 'tool', name } });

export const unusableToolChoice: Rule = {
  id: 'unusable-tool-choice',
  severity: 'error',
  summary: '`tool_choice` asks for a tool that is missing, or that Claude cannot call directly.',
  why: 'A client toolset and its members cannot be forced either. Nothing is known of forcing a deferred tool, so that is a warning. So is forcing a call in a request without tools, whose refusal was last reported in 2024.',
  apiMessage: ["Tool 'x' not found in provided tools", 'tool_choice may only be specified while providing tools.'],
  evidence: `${EVIDENCE.reports}; ${EVIDENCE.programmatic}`,
  fixability: 'unsafe',
  samples: { bad: choosing('trace_parcel'), good: choosing('track_parcel') },
  checkCatalog({ catalog, report }): void {
    const forcing = forcingIn(catalog);
    if (forcing && forcing.name === undefined && hasNoTools(catalog))
      report({
        path: forcing.path,
        severity: 'warning',
        apiMessage: 'tool_choice may only be specified while providing tools.',
        message: `${quote(forcing.path.at(-1))} forces a call, but the request has no tools.`,
      });
    if (forcing?.name === undefined || isPlaceholder(forcing.name)) return;
    const { name, namePath: path, severity } = forcing;
    const start = `${quote(forcing.path.at(-1))} names ${quote(name)}`;
    const entry = catalog.named(name);
    const toolset = catalog.tally.typed.find(
      ({ builtIn, tool: written }) =>
        builtIn?.members && [written.type, builtIn.reserves, ...builtIn.members].includes(name),
    );
    if (entry) {
      const callers = entry.tool.allowed_callers;
      if (Array.isArray(callers) && !callers.includes('direct'))
        report({ path, message: `${start}, whose "allowed_callers" lacks "direct", so it cannot be forced.` });
      else if (entry.loading === 'deferred')
        report({
          path,
          severity: 'warning',
          message: `${start}, which is deferred. Forcing a tool that Claude has not loaded may fail.`,
          fixes: () => [loadFix(entry)],
        });
    } else if (toolset) {
      report({ path, message: `${start}, which belongs to ${nameOf(toolset)}. A client toolset cannot be forced.` });
    } else if (catalog.isComplete && historyIn(catalog).addedTools.every((added) => (added.name ?? name) !== name)) {
      const mayBeRemote = catalog.tally.typed.some((typed) => typed.name === undefined && !typed.builtIn?.members);
      report({
        path,
        severity: mayBeRemote ? 'warning' : severity,
        message: `${start}, which is not in "tools".`,
        fixes: () => renameFixes(catalog, path, name),
      });
    }
  },
};

function hasNoTools(catalog: Catalog): boolean {
  const { isComplete, entries, request: body } = catalog;
  return isComplete && entries.length + historyIn(catalog).addedTools.length + asArray(body?.mcp_servers).length === 0;
}
