import { findModel, type Model } from '../../api/models.ts';
import { asString, type Json } from '../../shared/json.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

const advisedBy = (model: string): Json =>
  request([tool(), { type: 'advisor_20260301', name: 'advisor', model }], { model: 'claude-opus-5' });

export const weakAdvisor: Rule = {
  id: 'weak-advisor',
  severity: 'error',
  summary: "The advisor's model is weaker than the request's.",
  why: 'An advisor must be at least as capable as the model that it advises. An earlier release of the same generation is a warning, since some such pairs are allowed. Models that are stronger in one way and weaker in another, such as a newer Sonnet and an older Opus, are not compared.',
  apiMessage: "'x' cannot be used as an advisor when the request model is 'y'.",
  evidence: `${EVIDENCE.advisor}; ${EVIDENCE.reports}`,
  fixability: 'unsafe',
  samples: { bad: advisedBy('claude-sonnet-5'), good: advisedBy('claude-fable-5') },
  checkCatalog({ catalog: { model, tally }, report }): void {
    for (const entry of tally.typed) {
      const advisor = entry.builtIn?.name === 'advisor' ? findModel(asString(entry.tool.model)) : undefined;
      if (!model || !advisor || !isWeaker(advisor, model)) continue;
      const isCertain = tierOf(advisor) < tierOf(model) || Math.floor(advisor.version) < Math.floor(model.version);
      report({
        entry,
        path: ['model'],
        severity: isCertain ? 'error' : 'warning',
        message: `${advisor.id} ${isCertain ? 'cannot' : 'may not'} advise ${model.id}. An advisor must be at least as capable as the request's model.`,
        fixes: () => [changeTo(['model'], model.id, false)],
      });
    }
  },
};

const TIERS = [/haiku/, /sonnet/, /opus/, /fable|mythos/];
const tierOf = ({ id }: Model): number => TIERS.findIndex((tier) => tier.test(id));

function isWeaker(advisor: Model, model: Model): boolean {
  // The documentation lists this pair.
  if (advisor.id === 'claude-opus-4-7' && model.id === 'claude-opus-4-8') return false;
  const leads = [tierOf(advisor) - tierOf(model), advisor.version - model.version];
  return leads.every((lead) => lead <= 0) && leads.some((lead) => lead < 0);
}
