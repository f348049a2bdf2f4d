import { WRAPPED } from '../../model/dialect.ts';
import { labelOf, restsOnUnknown, showsWholeSchema, type Entry } from '../../model/entry.ts';
import type { Report, Rule } from '../../rules/rule.ts';
import type { Settings, Severity } from '../../settings/settings.ts';

/** A rule's report, with the severity that the project gives it. */
export interface Finding extends Report {
  rule: Rule;
  severity: Severity;
  /** The same fault in other entries that share its text. */
  twins?: Finding[] | undefined;
}

/** The rules that are on, under the settings that say so. */
export interface RuleSet {
  rules: readonly Rule[];
  settings: Settings;
}

/** Nothing if the project ignores the report, or if it is about a part that the source cannot tell. */
export function toFinding(
  rule: Rule,
  report: Report,
  { levels, ignores }: Settings,
  entry = report.entry,
): Finding | undefined {
  const { path, asWritten, anchor, span, message, apiMessage, fixes, followUp, isUnchecked } = report;
  const stated = report.severity ?? rule.severity;
  // A wrapper may mend what the API would refuse.
  const isInferred = stated === 'error' && entry?.dialect === WRAPPED;
  const severity = levels.get(rule.id) ?? (isInferred ? 'warning' : stated);
  if (severity === 'off') return undefined;
  if (entry && (ignores.get(rule.id)?.(labelOf(entry)) || isUntold(rule, report, entry))) return undefined;
  // Field by field, since findings of one shape are much faster to go through.
  return {
    rule,
    severity,
    entry,
    path,
    asWritten,
    anchor,
    span,
    message,
    apiMessage,
    fixes,
    followUp,
    isUnchecked,
    twins: undefined,
  };
}

function isUntold({ needsWholeSchema }: Rule, { path, asWritten, anchor }: Report, entry: Entry): boolean {
  if (entry.unknown.length === 0 || asWritten) return false;
  return (needsWholeSchema && !showsWholeSchema(entry)) || restsOnUnknown(entry, entry.tool, path, anchor === 'key');
}

export function ruleFailure(rule: Rule, error: unknown, entry?: Entry): Finding {
  const message = `The rule ${rule.id} failed here, so it may have missed something: ${String(error)}. This is a fault in Toolwright.`;
  return { rule, severity: 'warning', entry, path: [], message, isUnchecked: true };
}

/** Runs one kind of check of every rule. A rule that throws costs only its own findings. */
export function runRules(
  { rules, settings }: RuleSet,
  check: (rule: Rule, report: (report: Report) => void) => void,
): Finding[] {
  const findings: Finding[] = [];
  for (const rule of rules) {
    try {
      check(rule, (report) => {
        const finding = toFinding(rule, report, settings);
        if (finding) findings.push(finding);
      });
    } catch (error) {
      findings.push(ruleFailure(rule, error));
    }
  }
  return findings;
}

/** Those in no entry stand under `undefined`. */
export type FindingsByEntry = ReadonlyMap<Entry | undefined, readonly Finding[]>;

export function groupByEntry(findings: readonly Finding[]): FindingsByEntry {
  return Map.groupBy(findings, ({ entry }) => entry);
}
