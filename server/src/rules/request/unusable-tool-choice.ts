import { quote } from '../../prose.ts';
import type { Json } from '../../protocol.ts';
import type { Rule } from '../rule.ts';
import { loadFix } from '../support/loading.ts';
import { renameFixes } from '../support/names.ts';
import { forcingIn, historyIn } from '../support/request.ts';
import { request, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

const choosing = (name: string): Json => request([tool()], { tool_choice: { type: 'tool', name } });

export const unusableToolChoice: Rule = {
  id: 'unusable-tool-choice',
  severity: 'error',
  summary: '`tool_choice` names a tool that is missing, or that Claude cannot call directly.',
  why: 'A client toolset and its members cannot be forced either. Nothing is known of forcing a deferred tool, so that is a warning.',
  apiMessage: "Tool 'x' not found in provided tools",
  source: `${SOURCES.reports}; ${SOURCES.programmatic}`,
  samples: { bad: choosing('trace_parcel'), good: choosing('track_parcel') },
  checkCatalog({ catalog, report }): void {
    const forcing = forcingIn(catalog);
    if (forcing?.name === undefined) return;
    const { name, namePath: path, severity } = forcing;
    const start = `${quote(forcing.path.at(-1))} names ${quote(name)}`;
    const entry = catalog.named(name);
    const toolset = catalog.typed.find(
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
      const mayBeRemote = catalog.typed.some((typed) => typed.name === undefined && !typed.builtIn?.members);
      report({
        path,
        severity: mayBeRemote ? 'warning' : severity,
        message: `${start}, which is not in "tools".`,
        fixes: () => renameFixes(catalog, path, name),
      });
    }
  },
};
