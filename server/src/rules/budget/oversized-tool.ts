import { modelFor, toolTokens } from '../../budget/estimate.ts';
import { heavyPartOf, type Part } from '../../budget/heavy-part.ts';
import { nameOf, writtenPath } from '../../model/entry.ts';
import { isObject, toPointer } from '../../shared/json.ts';
import { listOf, percent, plural, quote, thousands } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';

const OVERSIZED = 2000;
const NAMED = 3;
/** A lighter part is not worth a name. */
const NOTABLE_SHARE = 0.05;

export const oversizedTool: Rule = {
  id: 'oversized-tool',
  severity: 'warning',
  summary: `One tool is estimated to cost more than ${thousands(OVERSIZED)} tokens.`,
  why: 'That is about ten times the usual tool. Deferring it does not help for long: every search that returns it loads all of it, wanted or not. The finding stands on the part that holds most of the tokens. Replace a long `enum` by a string and a tool that lists the values, cut deep objects down to the fields that calls need, or split the tool.',
  evidence: EVIDENCE.budget,
  fixability: 'none',
  isAbout: 'tool',
  samples: {
    bad: [toolWith({ depot: { enum: Array.from({ length: 500 }, (_, index) => `depot-${index + 1}`) } })],
    good: [toolWith({ depot: { type: 'string', description: 'A code that list_depots returned.' } })],
  },
  // It needs no index, but the catalog's model, and it must read every schema.
  *checkWithIndex({ catalog, ownsCatalog, report }): Generator<void> {
    const model = modelFor(catalog);
    for (const entry of ownsCatalog ? catalog.entries : []) {
      yield;
      const tokens = entry.kind === 'custom' ? toolTokens(entry.tool, model) : 0;
      if (tokens <= OVERSIZED) continue;
      const { part, members } = heavyPartOf(entry.tool);
      report({
        entry,
        // What is known is too much already, but a finding beside an unknown part would be dropped.
        ...(entry.unknown.length > 0 ? { path: ['name'] } : { path: part.path, anchor: 'key' }),
        message: `${nameOf(entry)} costs about ${thousands(tokens)} tokens each time that it is loaded. ${percent(part.share)} of that is in ${JSON.stringify(toPointer(writtenPath(entry, part.path)))}${describeMembers(part, members)}.`,
      });
    }
  },
};

function describeMembers({ value }: Part, members: readonly Part[]): string {
  const notable = isObject(value) ? members.slice(0, NAMED).filter(({ share }) => share >= NOTABLE_SHARE) : [];
  if (notable.length > 0)
    return `, above all in ${listOf(notable.map(({ path, share }) => `${quote(path.at(-1))} (${percent(share)})`))}`;
  return members.length > 0 ? `, which has ${plural(members.length, isObject(value) ? 'member' : 'item')}` : '';
}
