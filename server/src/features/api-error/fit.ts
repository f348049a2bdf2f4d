// How well a finding explains an error.
import { labelOf } from '../../model/entry.ts';
import { pathAsWritten } from '../../model/problem.ts';
import { overBudget } from '../../rules/budget/over-budget.ts';
import type { Rule } from '../../rules/rule.ts';
import { asObject, startsWith, valueAt, type Json, type Path } from '../../shared/json.ts';
import { suggest } from '../../shared/prose.ts';
import type { Document } from '../../workspace/document.ts';
import type { Finding } from '../check/finding.ts';
import { likeness, type Complaint } from './complaint.ts';
import type { Target } from './target.ts';

/** With this much of a known wording, an error is taken to be that one. */
export const ALIKE = 0.7;
/** With this much, and a name or a key in common. */
const SOMEWHAT_ALIKE = 0.5;

/** Where a finding stands from the place that the error names. */
type Nearness = 'there' | 'in the same item' | 'elsewhere' | 'ruled out';
const NEARNESS_SCORE: Record<Nearness, number> = { there: 1, 'in the same item': 0.5, elsewhere: 0, 'ruled out': 0 };

export interface Fit {
  finding: Finding;
  score: number;
  nearness: Nearness;
  /** The error's wording is one that is known for this finding. */
  isRecognised: boolean;
}

/** A warning may be a refusal that is only suspected. Advice, saved searches and the project's own budget never are. */
export function mayBeRefused({ rule, severity }: Finding): boolean {
  if (rule === overBudget || rule.checkSearches) return false;
  return rule.severity === 'error' || severity === 'error' || rule.apiMessage !== undefined;
}

export function likenessTo(complaint: Complaint, { apiMessage }: Pick<Rule, 'apiMessage'>): number {
  return Math.max(0, ...[apiMessage ?? []].flat().map((known) => likeness(complaint, known)));
}

export function fitOf(document: Document, finding: Finding, complaint: Complaint, target: Target | undefined): Fit {
  const alike = likenessTo(complaint, finding.apiMessage === undefined ? finding.rule : finding);
  const mentions = marksOf(document, finding).filter((mark) => complaint.terms.has(mark)).length;
  const nearness = target ? nearnessOf(document, finding, target, complaint) : 'elsewhere';
  return {
    finding,
    nearness,
    score: NEARNESS_SCORE[nearness] + 2 * alike + Math.min(mentions, 2) / 2 + Number(finding.severity === 'error') / 4,

    isRecognised: alike >= (mentions > 0 ? SOMEWHAT_ALIKE : ALIKE),
  };
}

/** What an error about this finding might quote: its key, its value, its tool, and the id or name of its block. */
function marksOf({ source }: Document, { entry, path }: Finding): string[] {
  const value = valueAt(entry ? entry.tool : source.outer.value, path);
  const { id, tool_use_id, name, toolUseId } = {
    ...asObject(value),
    ...asObject(valueAt(value, ['toolUse']) ?? valueAt(value, ['toolResult'])),
  };
  const key = path.at(-1);
  // Nearly every message has the word "type".
  const marks: (Json | undefined)[] = [
    key === 'type' ? undefined : key,
    value,
    entry?.name,
    id,
    tool_use_id,
    toolUseId,
    name,
  ];
  return [...new Set(marks.filter((mark) => typeof mark === 'string'))];
}

function nearnessOf({ source }: Document, finding: Finding, target: Target, complaint: Complaint): Nearness {
  const { entry, path } = finding;
  if (target.entry) {
    // An index of a tool is exact, while a name may be that of a tool that something else refers to.
    if (entry !== target.entry) return complaint.path ? 'ruled out' : 'elsewhere';
    if (concerns(finding, target.path)) return 'there';
    return path[0] === target.path[0] ? 'in the same item' : 'ruled out';
  }
  const fromRoot = entry ? [...source.pathOf(entry), ...pathAsWritten(finding)] : path;
  // All of the messages together are no place.
  const isWholeList = target.path.at(-1) === 'messages' || target.path.at(-1) === 'system';
  if (startsWith(fromRoot, target.path) && !isWholeList) return 'there';
  if (startsWith(fromRoot, target.path.slice(0, target.itemDepth))) return 'in the same item';
  // An index of a message is not exact, since the API counts turns of one role as one.
  return entry && !complaint.terms.has(labelOf(entry)) ? 'ruled out' : 'elsewhere';
}

/** A field that is missing may be there under a wrong key. */
function concerns({ path, anchor }: Finding, named: Path): boolean {
  const [field] = named;
  const isWrongKey = path.length === 1 && anchor === 'key';
  return (
    startsWith(path, named) ||
    startsWith(named, path) ||
    (isWrongKey && (field === 'input_schema' || suggest(String(path[0]), [String(field)]) !== undefined))
  );
}
