import { STRICT_LIMITS } from '../../api/limits.ts';
import type { Catalog } from '../../model/catalog.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import type { Spot } from '../../model/problem.ts';
import { inRequest } from '../../model/request.ts';
import { subschemasOf } from '../../schema/walk.ts';
import { memoize } from '../../shared/memo.ts';
import { listOf } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { manyTools } from '../samples.ts';
import { NOUNS, spendOf } from './spend.ts';
import { OUTPUT_FORMAT, outputSubschemasOf } from './strict-schemas.ts';

type Spend = Record<keyof typeof STRICT_LIMITS, number>;
interface Spender {
  label: string;
  spend: Spend;
  deferred: boolean;
  place: Spot;
}

const API_MESSAGES: Record<keyof Spend, string> = {
  tools: 'Too many strict tools. The maximum number of strict tools supported is 20.',
  optional: 'Schemas contains too many optional parameters',
  unions: 'Schemas contains too many parameters with union types',
};
const NAMED_SPENDERS = 5;
const closed = { strict: true, input_schema: { type: 'object', additionalProperties: false } };

export const strictBudget: Rule = {
  id: 'strict-budget',
  severity: 'error',
  summary: `A request has over ${STRICT_LIMITS.tools} strict tools, or its strict schemas have over ${STRICT_LIMITS.optional} optional or ${STRICT_LIMITS.unions} union-typed properties in all.`,
  why: 'The limits hold for the whole request, `output_config.format` included. Whether deferred tools count is not known, so a limit that only they break is a warning.',
  apiMessage: Object.values(API_MESSAGES),
  evidence: EVIDENCE.strict,
  fixability: 'none',
  isAbout: 'catalog',
  samples: { bad: manyTools(STRICT_LIMITS.tools + 1, closed), good: manyTools(STRICT_LIMITS.tools, closed) },
  checkCatalog({ catalog, report }): void {
    const spenders = spendersIn(catalog);
    for (const budget of ['tools', 'optional', 'unions'] as const) {
      const limit = STRICT_LIMITS[budget];
      const tipping = (candidates: Spender[]): Spender | undefined => {
        let spent = 0;
        return candidates.find(({ spend }) => (spent += spend[budget]) > limit);
      };
      const certain = tipping(spenders.filter(({ deferred }) => !deferred));
      const over = certain ?? tipping(spenders);
      if (!over) continue;
      const heaviest = spenders
        .filter(({ spend }) => spend[budget] > 0)
        .sort((a, b) => b.spend[budget] - a.spend[budget]);
      const total = heaviest.reduce((sum, { spend }) => sum + spend[budget], 0);
      const names = heaviest
        .slice(0, NAMED_SPENDERS)
        .map(({ label, spend }) => (budget === 'tools' ? label : `${label} (${spend[budget]})`));
      const noun = budget === 'tools' ? 'strict tools' : `${NOUNS[budget]} in strict schemas`;
      const doubt = certain ? '' : ', if deferred tools count';
      report({
        ...over.place,
        apiMessage: API_MESSAGES[budget],
        severity: certain ? 'error' : 'warning',
        message: `There are ${total} ${noun}, over the API's limit of ${limit}${doubt}. They come from ${listOf(names, heaviest.length)}.`,
      });
    }
  },
};

function spendersIn(catalog: Catalog): Spender[] {
  const spenders = catalog.tally.strict.map((entry): Spender => ({
    label: nameOf(entry),
    spend: spendOfTool(entry),
    deferred: entry.loading === 'deferred',
    place: { entry, path: ['strict'] },
  }));
  const output = outputSubschemasOf(catalog);
  if (output.length > 0)
    spenders.push({
      label: OUTPUT_FORMAT,
      spend: { ...spendOf(output), tools: 0 },
      deferred: false,
      place: { path: inRequest(catalog, 'output_config', 'format') },
    });
  return spenders;
}

const spendOfTool = memoize((entry: Entry): Spend => ({ tools: 1, ...spendOf(subschemasOf(entry.tool.input_schema)) }));
