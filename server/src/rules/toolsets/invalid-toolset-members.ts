import { deferChanges, flagPath, loadChanges } from '../../model/deferral.ts';
import { membersOf } from '../../model/loading.ts';
import { listOf, quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED } from '../samples.ts';

const type = 'computer_toolset_20260801';

export const invalidToolsetMembers: Rule = {
  id: 'invalid-toolset-members',
  severity: 'error',
  summary: 'A computer or browser toolset defers only some of its members, or has none enabled.',
  why: 'Such a toolset is deferred or loaded as a whole. Four members of the browser toolset are off unless `configs` enables them: `file_upload`, `javascript_exec`, `read_console` and `read_network`.',
  evidence: EVIDENCE.reference,
  fixability: 'unsafe',
  samples: { bad: [BM25, { type, configs: { zoom: DEFERRED } }], good: [BM25, { type }] },
  checkEntry({ entry, subject, report }): void {
    const { builtIn, loading } = entry;
    if (!builtIn?.members) return;
    if (loading === 'disabled')
      report({ path: ['configs'], message: `Every member of ${subject} is disabled, which the API refuses.` });
    if (loading !== 'mixed') return;
    const loaded = membersOf(entry.tool, builtIn)
      .filter(({ enabled, deferred }) => enabled && !deferred)
      .map(({ name }) => name!);
    report({
      path: flagPath(entry),
      message: `${subject} defers some members, but not ${listOf(loaded.slice(0, 3).map(quote), loaded.length)}. All enabled members must agree.`,
      fixes: () => [
        { title: 'Defer every member', changes: deferChanges(entry) },
        { title: 'Load every member', changes: loadChanges(entry) },
      ],
    });
  },
};
