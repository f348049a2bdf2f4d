import { asArray } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';

const LISTS = ['allowed_domains', 'blocked_domains'];
const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

export const invalidDomainList: Rule = {
  id: 'invalid-domain-list',
  severity: 'error',
  summary: 'A web tool has both domain lists, an empty one, or a domain with a scheme or a wildcard in its host.',
  why: 'Give one list, of bare domains. A domain already covers its subdomains.',
  apiMessage: 'Empty list of domains is ambiguous',
  evidence: EVIDENCE.serverTools,
  fixability: 'safe',
  samples: {
    bad: [{ type: 'web_search_20250305', name: 'web_search', allowed_domains: ['https://example.com'] }],
    good: [{ type: 'web_search_20250305', name: 'web_search', allowed_domains: ['example.com'] }],
  },
  checkEntry({ entry: { builtIn, tool: definition }, subject, report }): void {
    if (!builtIn?.fields.allowed_domains) return;
    if (LISTS.every((key) => asArray(definition[key]).length > 0)) {
      report({
        path: ['blocked_domains'],
        message: `${subject} has both "allowed_domains" and "blocked_domains". The API takes only one.`,
      });
    }
    for (const key of LISTS) {
      const domains = definition[key];
      if (!Array.isArray(domains)) continue;
      if (domains.length === 0) {
        // Without its empty allow list, the tool would be allowed everything.
        const fix: Fix = {
          title: `Remove ${quote(key)}`,
          safe: key === 'blocked_domains',
          changes: [{ op: 'remove', path: [key] }],
        };
        report({
          path: [key],
          message: `${subject} has an empty ${quote(key)}, which the API refuses as ambiguous.`,
          fixes: () => [fix],
        });
      }
      domains.forEach((domain, index) => {
        if (typeof domain !== 'string') return;
        const path = [key, index];
        const bare = domain.replace(SCHEME, '');
        if (!/^[^\s,/]+(\/|$)/.test(bare)) {
          report({ path, severity: 'warning', message: `${subject} lists ${quote(domain)}, which is not one domain.` });
        } else if (/^[^/]*\*/.test(bare)) {
          report({
            path,
            message: `${subject} lists ${quote(domain)}, but a host cannot hold a wildcard.`,
            fixes: () => (bare.startsWith('*.') ? [changeTo(path, bare.slice(2), false)] : []),
          });
        } else if (bare !== domain) {
          report({
            path,
            message: `${subject} lists ${quote(domain)}, but a domain cannot have a scheme.`,
            fixes: () => [changeTo(path, bare, true)],
          });
        }
      });
    }
  },
};
