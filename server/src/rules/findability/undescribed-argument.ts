import { pathTo } from '../../schema/walk.ts';
import { listOf, quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';

export const undescribedArgument: Rule = {
  id: 'undescribed-argument',
  severity: 'hint',
  summary: 'An argument has no description.',
  why: 'This did not predict missed searches, but Claude has to guess what to pass.',
  evidence: EVIDENCE.searchModel,
  fixability: 'none',
  isAbout: 'tool',
  samples: {
    bad: [toolWith({ code: { type: 'string' } })],
    good: [toolWith({ code: { type: 'string', description: 'The number on the receipt.' } })],
  },
  checkEntry({ subschemas, subject, report }): void {
    const bare = subschemas.filter(
      ({ keyword, parent, schema }) =>
        parent === subschemas[0] && keyword === 'properties' && !schema.description && !schema.$ref && !schema.enum,
    );
    if (bare.length === 0) return;
    const names = listOf(
      bare.slice(0, 3).map(({ member }) => quote(member)),
      bare.length,
    );
    report({
      path: pathTo(bare[0]!),
      anchor: 'key',
      message: `${subject} does not describe ${names}, so Claude must guess what to pass.`,
    });
  },
};
