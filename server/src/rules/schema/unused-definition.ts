import { paidPartOf, tokensOfPart } from '../../budget/estimate.ts';
import { findUnusedDefinitions } from '../../schema/definitions.ts';
import { pathTo, type Subschema } from '../../schema/walk.ts';
import { asObject } from '../../shared/json.ts';
import { listOf, percent, plural, quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Report, Rule } from '../rule.ts';
import { toolWith } from '../samples.ts';

const NAMED = 3;

const TO_ADDRESS = { to: { $ref: '#/$defs/address' } };

export const unusedDefinition: Rule = {
  id: 'unused-definition',
  severity: 'warning',
  summary: 'No argument leads to a definition in `$defs` or `definitions`, directly or through other definitions.',
  why: 'It changes nothing about what the tool accepts, yet it is paid for whenever the tool is loaded, and BM25 search matches its words. Generators often copy all the schemas of an OpenAPI document into every tool.',
  evidence: EVIDENCE.jsonSchema,
  fixability: 'unsafe',
  isAbout: 'tool',
  samples: {
    bad: [toolWith(TO_ADDRESS, { $defs: { address: { type: 'string' }, invoice: { type: 'object' } } })],
    good: [toolWith(TO_ADDRESS, { $defs: { address: { type: 'string' } } })],
  },
  needsWholeSchema: true,
  checkEntry({ entry, subschemas, subject, report }): void {
    // Any other root may be a list of arguments, one of which is named "definitions".
    if (subschemas[0]?.schema.type !== 'object') return;
    const unused = findUnusedDefinitions(subschemas);
    if (unused.length === 0) return;
    const whole = tokensOfPart(paidPartOf(entry.tool));
    const groups = Map.groupBy(unused, ({ parent, keyword }) => parent!.schema[keyword]);
    for (const group of groups.values()) report(reportOn(group, subject, whole));
  },
};

/** For the unused members of one `$defs`. */
function reportOn(unused: readonly Subschema[], subject: string, tokensOfTool: number): Report {
  const { parent, keyword } = unused[0]!;
  const path = pathTo(parent!, keyword);
  const keys = unused.map(({ member }) => String(member));
  const isAll = keys.length === Object.keys(asObject(parent!.schema[keyword])!).length;
  const tokens = tokensOfPart(Object.fromEntries(unused.map(({ member, schema }) => [String(member), schema])));
  const counted = plural(keys.length, 'unused definition');
  return {
    path: keys.length === 1 ? [...path, keys[0]!] : path,
    anchor: 'key',
    message: `${subject} has ${counted}, which ${keys.length === 1 ? 'takes' : 'take'} ${percent(tokens / tokensOfTool)} of its tokens: ${listOf(keys.slice(0, NAMED).map(quote), keys.length)}.`,
    fixes: () => [
      { title: `Remove ${counted}`, changes: [isAll ? { op: 'remove', path } : { op: 'prune', path, keys }] },
    ],
  };
}
