import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  pointerTo,
  SEVERITIES,
  type Document,
  type PlacedFinding,
  type Severity,
} from '../../../../server/src/analysis.ts';
import { plural } from '../../../../server/src/shared/prose.ts';
import { nameBeside, type Input } from '../inputs.ts';
import { colors, inert, toJson } from '../terminal.ts';
import manifest from '../../../../package.json' with { type: 'json' };

export interface LocatedFinding {
  file: string;
  rule: string;
  severity: Severity;
  message: string;
  pointer: string;
  /** Counted from 1; a column in UTF-16 code units. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Shown {
  located: LocatedFinding;
  finding: PlacedFinding;
  /** The file in which it stands. */
  document: Document;
  /** The file whose check gave it. */
  checked: Document;
}

export function locate(input: Input, finding: PlacedFinding): Shown {
  const { rule, severity, message, span } = finding;
  const document = input.document.fileOf(span);
  const name = nameBeside(input, document.path);
  const { start, end } = document.buffer.rangeOf(span);
  const place = {
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
  return {
    located: { file: name, rule: rule.id, severity, message, pointer: pointerTo(input.document, finding), ...place },
    finding,
    document,
    checked: input.document,
  };
}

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

const toPosix = (path: string): string => path.replaceAll(sep, '/');

function asWorkflowCommands(all: readonly Shown[]): string[] {
  const data = (text: string): string => inert(text).replaceAll('%', '%25');
  const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return all.map(({ located: { file, rule, severity, message, line, column, endLine, endColumn } }) => {
    const level = severity === 'error' || severity === 'warning' ? severity : 'notice';
    return `::${level} file=${property(toPosix(file))},line=${line},col=${column},endLine=${endLine},endColumn=${endColumn},title=${rule}::${data(message)}`;
  });
}

function asSarif(all: readonly Shown[]): string[] {
  const levelOf = (severity: Severity): string => (severity === 'error' || severity === 'warning' ? severity : 'note');
  const rules = [...new Set(all.map(({ finding }) => finding.rule))].map(({ id, summary, why, severity }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    defaultConfiguration: { level: levelOf(severity) },
  }));
  const results = all.map(({ located: { file, rule, severity, message, line, column, endLine, endColumn } }) => ({
    ruleId: rule,
    level: levelOf(severity),
    // In SARIF, square brackets can make a link.
    message: { text: message.replace(/[\\[\]]/g, '\\$&') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: {
            uri: isAbsolute(file)
              ? pathToFileURL(file).href
              : toPosix(file).split('/').map(encodeURIComponent).join('/'),
          },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
  }));
  const run = {
    tool: { driver: { name: 'Toolwright', version: manifest.version, rules } },
    columnKind: 'utf16CodeUnits',
    results,
  };
  return [toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] })];
}

export const FINDING_FORMATS = {
  text: asText,
  json: (all: readonly Shown[]): string[] => [toJson(all.map(({ located }) => located))],
  github: asWorkflowCommands,
  sarif: asSarif,
};
