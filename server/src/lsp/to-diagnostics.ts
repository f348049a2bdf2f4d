import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver/node';
import {
  checkerOf,
  findSettingsProblem,
  placeAll,
  placeMostPressing,
  shownIn,
  whyUnchecked,
  type Document,
  type Finding,
  type PlacedFinding,
} from '../analysis.ts';
import { SETTINGS_FILE } from '../shared/files.ts';
import { plural } from '../shared/prose.ts';
import type { Documents, OpenDocument } from './documents.ts';
import { linkTo } from './rule-links.ts';

/** VS Code drops any more without a word. */
const MAX_SHOWN = 1000;

/** And it underlines only the first so many, so past this their order matters. */
export const MAX_UNDERLINED = 500;

const SOURCE = 'toolwright';

const START = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };

const SEVERITY = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic({ buffer }: Document, { rule, severity, message, span }: PlacedFinding): Diagnostic {
  return {
    range: buffer.rangeOf(span),
    severity: SEVERITY[severity],
    code: rule.id,
    codeDescription: linkTo(rule.id),
    source: SOURCE,
    message,
  };
}

export function diagnose(open: OpenDocument, documents: Documents): Diagnostic[] {
  return [...aboutSettings(open.document, documents), ...aboutContent(open, documents)];
}

/** The settings are seldom open, so a mistake that cancels them shows on each file that they govern. */
function aboutSettings(document: Document, documents: Documents): Diagnostic[] {
  const problem = document.role === 'other' ? undefined : findSettingsProblem(documents.workspace, document);
  if (!problem) return [];
  const { settings, span, cause } = problem;
  const location = { uri: documents.uriOf(settings.path), range: settings.buffer.rangeOf(span) };
  const rule = 'invalid-settings';
  return [
    {
      range: START,
      severity: SEVERITY.error,
      code: rule,
      codeDescription: linkTo(rule),
      source: SOURCE,
      message: `Fixes and edits are off here, because of a mistake in ${SETTINGS_FILE}. ${cause}`,
      relatedInformation: [{ location, message: 'The mistake is here.' }],
    },
  ];
}

function aboutContent({ document, focus }: OpenDocument, { workspace }: Documents): Diagnostic[] {
  const unchecked = whyUnchecked(document);
  if (unchecked) {
    const { span, reason } = unchecked;
    const [range, severity] = span ? [document.buffer.rangeOf(span), SEVERITY.info] : [START, SEVERITY.warning];
    return workspace.isExcluded(document.path)
      ? []
      : [{ range, severity, source: SOURCE, message: `This file is not checked. ${reason}` }];
  }
  return toDiagnostics(document, document, shownIn(document, checkerOf(workspace, document).findings()), focus);
}

/** For findings of a `checked` document that stand in a `file`. Of too many, those near the `focus` are shown. */
export function toDiagnostics(
  file: Document,
  checked: Document,
  found: readonly Finding[],
  focus: number,
): Diagnostic[] {
  // The Problems view leaves hints out, so one that is not underlined is seen nowhere.
  const listed = found.reduce((count, { severity }) => count + Number(severity !== 'hint'), 0);
  const limit = Math.min(Math.max(listed, MAX_UNDERLINED), MAX_SHOWN - 1);
  const findings =
    found.length <= MAX_UNDERLINED ? placeAll(checked, found) : placeMostPressing(checked, found, limit, focus);
  const diagnostics = findings.map((finding) => toDiagnostic(file, finding));
  if (diagnostics.length === found.length) return diagnostics;
  const message = `${plural(found.length - diagnostics.length, 'more finding')} left out: the least severe, and the farthest from view. "toolwright check" lists all.`;
  return [...diagnostics, { range: START, severity: SEVERITY.info, source: SOURCE, message }];
}
