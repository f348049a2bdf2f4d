// Where what a rule has found need not be what is sent, or be refused.
import type { Catalog } from '../../model/catalog.ts';
import { leadsToSlot } from '../../model/slots.ts';
import { overBudget } from '../../rules/budget/over-budget.ts';
import { schemaRootType } from '../../rules/schema/schema-root-type.ts';
import { quote } from '../../shared/prose.ts';
import type { Finding, RuleSet } from './finding.ts';

/** What a template has yet to fill in may become anything. */
export function isAboutSlot({ envelope }: Catalog, { entry, path }: Finding): boolean {
  return !entry && envelope !== undefined && leadsToSlot(envelope.value, path.slice(envelope.path.length));
}

/** The refusals that are known are Claude's, so they are only warnings in a request for another vendor's model. */
export function forOtherVendor(
  { otherVendorsModel, envelope }: Catalog,
  finding: Finding,
  { settings }: RuleSet,
): Finding {
  const { rule, severity, path, message } = finding;
  if (otherVendorsModel === undefined || severity !== 'error' || settings.levels.has(rule.id) || rule === overBudget)
    return finding;
  // Converse checks all but the inside of a schema itself, whatever the model.
  if (envelope?.isConverse && (path[0] !== 'input_schema' || rule === schemaRootType)) return finding;
  return {
    ...finding,
    severity: 'warning',
    message: `${message} That holds for Claude, and may not for ${quote(otherVendorsModel)}.`,
  };
}
