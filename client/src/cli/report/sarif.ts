// SARIF 2.1.0, with what GitHub's code scanning needs to show help and to follow an alert from commit to commit.
import { hash } from 'node:crypto';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Finding, Severity } from '../../../../server/src/analysis.ts';
import { fromRepositoryRoot } from '../repository.ts';
import { toJson } from '../terminal.ts';
import type { Shown } from './located.ts';
import manifest from '../../../../package.json' with { type: 'json' };

export function asSarif(all: readonly Shown[]): string[] {
  const rules = [...new Set(all.map(({ finding }) => finding.rule))];
  const fingerprintOf = fingerprinter();
  const results = all.map((shown) => {
    const { file, rule, severity, message, line, column, endLine, endColumn } = shown.located;
    const region = { startLine: line, startColumn: column, endLine, endColumn };
    return {
      ruleId: rule,
      ruleIndex: rules.indexOf(shown.finding.rule),
      level: levelOf(severity),
      // In SARIF, square brackets can make a link.
      message: { text: message.replace(/[\\[\]]/g, '\\$&') },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
      // GitHub reads no other key.
      partialFingerprints: { primaryLocationLineHash: fingerprintOf(shown) },
    };
  });
  const run = {
    tool: { driver: { name: 'Toolwright', version: manifest.version, rules: rules.map(describeRule) } },
    columnKind: 'utf16CodeUnits',
    results,
  };
  return [toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] })];
}

function describeRule({ id, summary, why, evidence, severity }: Finding['rule']): object {
  const help = `${summary}\n\n${why}`;
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: help, markdown: help },
    helpUri: /https:\/\/[^\s)>]+/.exec(evidence)?.[0],
    defaultConfiguration: { level: levelOf(severity) },
  };
}

function levelOf(severity: Severity): string {
  return severity === 'error' || severity === 'warning' ? severity : 'note';
}

function uriOf(file: string): string {
  const path = fromRepositoryRoot(file);
  return isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
}

/** By what a finding is about, so that it keeps its alert when lines move, tools are reordered or a figure changes. */
function fingerprinter(): (shown: Shown) => string {
  const counts = new Map<string, number>();
  return ({ located: { file, rule }, finding: { entry, path } }) => {
    const keys = path.filter((step) => typeof step === 'string');
    const subject = JSON.stringify([fromRepositoryRoot(file), rule, entry?.name ?? entry?.tool.type, keys]);
    counts.set(subject, (counts.get(subject) ?? 0) + 1);
    return `${hash('sha256', subject).slice(0, 16)}:${counts.get(subject)}`;
  };
}
