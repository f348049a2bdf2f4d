import { SEVERITIES } from '../../../../server/src/analysis.ts';
import { plural } from '../../../../server/src/shared/prose.ts';
import { fromRepositoryRoot } from '../repository.ts';
import { colors, inert, toJson } from '../terminal.ts';
import type { LocatedFinding, Shown } from './located.ts';
import { asSarif } from './sarif.ts';

const NOUNS = { error: 'error', warning: 'warning', info: 'note', hint: 'hint' };

/** Such as "2 errors" and "1 hint". */
export function countFindings(findings: readonly LocatedFinding[], adjective?: string): string[] {
  return SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? plural(length, adjective ? `${adjective} ${NOUNS[severity]}` : NOUNS[severity]) : [];
  });
}

const PAINT = { error: colors.red, warning: colors.yellow, info: colors.blue, hint: colors.dim };
/** A minified file is one line, so only this much is shown on each side of a finding. */
const CONTEXT = 60;

function asText(all: readonly Shown[]): string[] {
  return all.flatMap((shown) => {
    const { file, line, column, severity, rule, message } = shown.located;
    const heading = `${colors.bold(`${inert(file)}:${line}:${column}`)} ${PAINT[severity](severity)} ${inert(message)} ${colors.dim(`[${rule}]`)}`;
    return severity === 'hint' ? heading : [heading, ...sourceLine(shown)];
  });
}

function sourceLine({ located: { line, column, severity }, finding: { span }, document }: Shown): string[] {
  const { buffer } = document;
  const plain = (text: string): string => inert(text.replaceAll('\t', '  ').toWellFormed());
  const before =
    (column - 1 > CONTEXT ? '…' : '') + plain(buffer.slice(span.start - Math.min(column - 1, CONTEXT), span.start));
  const rest = /^.*/.exec(buffer.slice(span.start, span.start + 2 * CONTEXT))![0];
  const marked = plain(rest.slice(0, span.end - span.start));
  const gutter = (label: string): string => colors.dim(`${label.padStart(5)} |`);
  return [
    `${gutter(String(line))} ${before}${plain(rest)}${rest.length === 2 * CONTEXT ? '…' : ''}`,
    `${gutter('')} ${' '.repeat(before.length)}${PAINT[severity]('^'.repeat(marked.length || 1))}`,
  ];
}

function asWorkflowCommands(all: readonly Shown[]): string[] {
  const data = (text: string): string => inert(text).replaceAll('%', '%25');
  const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return all.map(({ located: { file, rule, severity, message, line, column, endLine, endColumn } }) => {
    const level = severity === 'error' || severity === 'warning' ? severity : 'notice';
    return `::${level} file=${property(fromRepositoryRoot(file))},line=${line},col=${column},endLine=${endLine},endColumn=${endColumn},title=${rule}::${data(message)}`;
  });
}

export const FINDING_FORMATS = {
  text: asText,
  json: (all: readonly Shown[]): string[] => [toJson(all.map(({ located }) => located))],
  github: asWorkflowCommands,
  sarif: asSarif,
};
