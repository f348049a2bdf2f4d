import { inRequest } from '../../model/request.ts';
import { isSlot } from '../../model/slots.ts';
import { isObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

export const invalidEntry: Rule = {
  id: 'invalid-entry',
  severity: 'error',
  summary: '`tools` is not a list, or holds something that is not an object.',
  why: 'The API takes a list of objects and nothing else, not even `null`.',
  apiMessage: 'tools: Input should be a valid array',
  evidence: EVIDENCE.reports,
  fixability: 'safe',
  samples: { bad: request(null), good: request([tool()]) },
  checkEntry({ entry: { kind, key, written }, inForeignFile, report }): void {
    if (kind === 'other' && key === undefined && !isSlot(written) && !(inForeignFile && isObject(written)))
      report({ path: [], message: `${quote(written)} is not a tool, and the API takes nothing else in this list.` });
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
