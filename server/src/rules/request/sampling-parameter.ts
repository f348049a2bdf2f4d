import { VERSION_WITHOUT_SAMPLING } from '../../api/limits.ts';
import { inRequest } from '../../model/request.ts';
import { asString } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

const DEFAULTS = { temperature: 1, top_p: 1, top_k: undefined };

export const samplingParameter: Rule = {
  id: 'sampling-parameter',
  severity: 'warning',
  summary: 'A request sets `temperature`, `top_p` or `top_k`.',
  why: `API version ${VERSION_WITHOUT_SAMPLING}, which current SDKs send, refuses them on every model. The version is a header that a body does not show, so this is an error only where \`anthropic_version\` names it. Claude 4.7 and later refuse a value other than the default under any version, which is an error too.`,
  evidence: EVIDENCE.versions,
  fixability: 'unsafe',
  samples: { bad: request([tool()], { temperature: 1 }), good: request([tool()]) },
  checkCatalog({ catalog, report }): void {
    const version = /\d{4}-\d\d-\d\d$/.exec(asString(catalog.request?.anthropic_version) ?? '')?.[0];
    const isOlderVersion = version !== undefined && version < VERSION_WITHOUT_SAMPLING;
    const { model } = catalog;
    for (const [key, usual] of Object.entries(DEFAULTS)) {
      const value = catalog.request?.[key];
      const isRefusedByModel =
        model !== undefined && model.version >= 4.7 && typeof value === 'number' && value !== usual;
      if (value === undefined || (isOlderVersion && !isRefusedByModel)) continue;
      const path = inRequest(catalog, key);
      report({
        path,
        anchor: 'key',
        severity: isRefusedByModel || version !== undefined ? 'error' : 'warning',
        message: isRefusedByModel
          ? `${model.id} refuses a ${quote(key)} other than its default.`
          : `${quote(key)} is refused from API version ${VERSION_WITHOUT_SAMPLING} on, which current SDKs send.`,
        fixes: () => [{ title: `Remove ${quote(key)}`, changes: [{ op: 'remove', path }] }],
      });
    }
  },
};
