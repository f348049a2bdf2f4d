// What to say when no finding explains an error. The API did refuse the request, so none of it may read as an all-clear.
import { nameOf } from '../../model/entry.ts';
import { RULES } from '../../rules/index.ts';
import { SETTINGS_FILE } from '../../shared/files.ts';
import { quote } from '../../shared/prose.ts';
import type { Document } from '../../workspace/document.ts';
import { whyIncomplete } from '../../workspace/unread.ts';
import type { Complaint } from './complaint.ts';
import { ALIKE, likenessTo, type Fit } from './fit.ts';
import type { Target } from './target.ts';

const ABOUT_THE_ACCOUNT = /\b(?:credit balance|(?:spend|usage|rate)[ _]limits?|billing|api[ -]key|overloaded)/i;

/** `lookAlike` is a finding that reads like the error, but stands in another place than the error names. */
export function describeUnexplained(
  document: Document,
  complaint: Complaint,
  target: Target | undefined,
  lookAlike: Fit | undefined,
): string {
  if (!target && ABOUT_THE_ACCOUNT.test(complaint.text))
    return 'This error is about the account or the service, and not about anything in the request.';
  const place = target
    ? `The error is about ${describeTarget(complaint, target)}.`
    : 'The error names no place in the request.';
  return `${place} ${whyNothingIsFound(document, complaint, target, lookAlike)}`;
}

function describeTarget(complaint: Complaint, { entry, path: [field] }: Target): string {
  if (!entry) return quote(complaint.path!.join('.'));
  return field === undefined ? nameOf(entry) : `the ${quote(field)} of ${nameOf(entry)}`;
}

function whyNothingIsFound(
  document: Document,
  complaint: Complaint,
  target: Target | undefined,
  lookAlike: Fit | undefined,
): string {
  const unread = whyIncomplete(document);
  if (unread) return `Not all of this could be checked. ${unread}`;
  if (target?.entry?.unknown.length) return 'Part of that tool is computed, so Toolwright cannot check it.';
  const other = target?.entry && lookAlike?.finding.entry;
  if (other)
    return `Toolwright finds such a fault in ${nameOf(other)} instead, so the tools may have been sent in another order.`;
  const isOutsideTools = target !== undefined && !target.entry;
  const [known] = RULES.filter(({ checkEntry }) => !(checkEntry && isOutsideTools))
    .map((rule) => ({ rule, alike: likenessTo(complaint, rule) }))
    .filter(({ alike }) => alike >= ALIKE)
    .sort((a, b) => b.alike - a.alike);
  if (!known) return "Toolwright has no rule for this error, so go by the API's own words.";
  return `It reads like the rule ${known.rule.id}, which finds nothing here. This may not be what was sent, or ${SETTINGS_FILE} may need its "model" and "platform", or the rule may miss this case.`;
}
