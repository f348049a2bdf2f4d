import { isObject } from '../../catalog/json.ts';
import { quote } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { inRequest } from '../support/request.ts';
import { request, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

export const invalidEntry: Rule = {
  id: 'invalid-entry',
  severity: 'error',
  summary: '`tools` is not a list, or holds something that is not an object.',
  why: 'The API takes a list of objects and nothing else, not even `null`.',
  apiMessage: 'tools: Input should be a valid array',
  source: SOURCES.reports,
  samples: { bad: request(null), good: request([tool()]) },
  checkEntry({ entry: { kind, slot }, inForeignFile, report }): void {
    if (kind === 'other' && slot.key === undefined && !(inForeignFile && isObject(slot.value)))
      report({ path: [], message: `${quote(slot.value)} is not a tool, and the API takes nothing else in this list.` });
  },
  checkCatalog({ catalog, report }): void {
    const tools = catalog.request?.tools;
    if (tools === undefined || Array.isArray(tools) || catalog.request?.messages === undefined) return;
    const path = inRequest(catalog, 'tools');
    report({
      path,
      message: `A request's "tools" must be a list, not ${isObject(tools) ? 'an object' : quote(tools)}.`,
      fixes: () => (tools === null ? [{ title: 'Remove "tools"', safe: true, changes: [{ op: 'remove', path }] }] : []),
    });
  },
};
