import { VERSION_WITHOUT_SAMPLING } from '../../api/limits.ts';
import { inRequest } from '../../model/request.ts';
import { asString } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

export const samplingParameter: Rule = {
  id: 'sampling-parameter',
  severity: 'warning',
  summary: 'A request sets `temperature`, `top_p` or `top_k`.',
  why: `API version ${VERSION_WITHOUT_SAMPLING}, which current SDKs send, refuses them on every model. The version is a header that a body does not show, so this is an error only where \`anthropic_version\` names it.`,
  evidence: EVIDENCE.versions,
  fixability: 'unsafe',
  samples: { bad: request([tool()], { temperature: 0 }), good: request([tool()]) },
  checkCatalog({ catalog, report }): void {
    const version = /\d{4}-\d\d-\d\d$/.exec(asString(catalog.request?.anthropic_version) ?? '')?.[0];
    if (version !== undefined && version < VERSION_WITHOUT_SAMPLING) return;
    for (const key of ['temperature', 'top_p', 'top_k'].filter((name) => catalog.request?.[name] !== undefined)) {
      const path = inRequest(catalog, key);
      report({
        path,
        anchor: 'key',
        severity: version === undefined ? 'warning' : 'error',
        message: `${quote(key)} is refused from API version ${VERSION_WITHOUT_SAMPLING} on, which current SDKs send.`,
        fixes: () => [{ title: `Remove ${quote(key)}`, changes: [{ op: 'remove', path }] }],
      });
    }
  },
};
