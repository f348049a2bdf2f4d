import { nameOf } from '../../model/entry.ts';
import { namespaceOf } from '../../model/namespace.ts';
import type { Json } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

const named = (...names: string[]): Json =>
  names.map((name) => tool({ name, description: `Run the task ${name} in the depot's own system.` }));

export const strayNamespace: Rule = {
  id: 'stray-namespace',
  severity: 'hint',
  summary: 'A tool lacks the prefix that the tools on both sides of it share.',
  why: 'A pattern such as `^depot_` finds a whole service, and misses this tool.',
  evidence: EVIDENCE.search,
  fixability: 'none',
  samples: {
    bad: named('depot_open', 'depot_scan', 'weigh', 'depot_close'),
    good: named('depot_open', 'depot_scan', 'depot_weigh', 'depot_close'),
  },
  *checkWithIndex({ catalog: { entries }, ownsCatalog, report }): Generator<void> {
    if (!ownsCatalog) return;
    const namespaces: (string | undefined)[] = [];
    for (const { kind, name } of entries) {
      namespaces.push(kind === 'custom' && name ? namespaceOf(name) : undefined);
      yield;
    }
    for (const [position, entry] of entries.entries()) {
      const around = namespaces[position - 1];
      if (
        around === undefined ||
        around !== namespaces[position + 1] ||
        around === namespaces[position] ||
        entry.kind !== 'custom'
      )
        continue;
      yield;
      if (around === namespaces[position - 2] || around === namespaces[position + 2]) {
        report({
          entry,
          path: ['name'],
          message: `${nameOf(entry)} stands among tools that start with ${quote(around)}, so a pattern for that prefix misses it.`,
        });
      }
    }
  },
};
