import { relative, resolve } from 'node:path';
import { locateApiError } from '../../../../server/src/analysis/api-error.ts';
import { findingsOf, type Finding } from '../../../../server/src/analysis/findings.ts';
import { fixAll, safeFixFor } from '../../../../server/src/analysis/fix-all.ts';
import { Workspace } from '../../../../server/src/analysis/workspace.ts';
import { findModel } from '../../../../server/src/api/models.ts';
import type { Target } from '../../../../server/src/catalog/catalog.ts';
import { listOf, plural, quote, thousands } from '../../../../server/src/prose.ts';
import { SEVERITIES, type Severity } from '../../../../server/src/settings/settings.ts';
import { findInputs, type Input } from '../inputs.ts';
import { STANDARD_INPUT } from '../read.ts';
import { FINDING_FORMATS, locate, type Shown } from '../report/findings.ts';
import { colors, exitWith, fail, FAULTS_FOUND, note, print } from '../terminal.ts';
import { writeBack } from '../write.ts';

export interface CheckOptions extends Target {
  fix?: boolean;
  unsafeFixes?: boolean;
  maxWarnings?: number;
  apiError?: string;
  format: keyof typeof FINDING_FORMATS;
}

export async function check(paths: string[], options: CheckOptions): Promise<void> {
  const workspace = new Workspace({ platform: options.platform, model: options.model });
  if (options.model !== undefined && !findModel(options.model))
    note(`Toolwright does not know the model ${quote(options.model)}, so nothing that depends on it is checked.`);
  const fixes = options.fix === true || options.unsafeFixes === true;
  const inputs = new Map<string, Input>();
  for await (const input of findInputs(workspace, paths)) {
    inputs.set(input.document.path, fixes ? await fix(input, options.unsafeFixes ? 'all' : 'safe') : input);
    // A mistake in the settings changes the result, so they are checked with what they govern.
    const settings = workspace.settingsDocumentFor(input.document.path);
    if (settings && !inputs.has(settings.path))
      inputs.set(settings.path, { name: relative('', settings.path), document: settings });
  }

  const shown = [...inputs.values()].flatMap((input) =>
    select(input, options.apiError).map((finding) => locate(input, finding)),
  );
  const count = (severity: Severity): number => shown.filter(({ finding }) => finding.severity === severity).length;
  const lines = FINDING_FORMATS[options.format](shown);
  if (options.format === 'text' && inputs.size > 0 && options.apiError === undefined)
    lines.push(...(lines.length > 0 ? [''] : []), summary(fixes ? [] : shown, inputs.size, count));
  if (inputs.size === 0 && !process.exitCode) note('Found no catalog.');
  // With --fix, standard output carries the fixed text of standard input.
  if (fixes && paths.includes(STANDARD_INPUT)) process.stderr.write(lines.map((line) => `${line}\n`).join(''));
  else print(lines);

  const tooManyWarnings = count('warning') > (options.maxWarnings ?? Infinity);
  if (tooManyWarnings) note(`There are more warnings than the ${options.maxWarnings} allowed.`);
  if (count('error') > 0 || tooManyWarnings) exitWith(FAULTS_FOUND);
}

async function fix({ name, document }: Input, grade: 'safe' | 'all'): Promise<Input> {
  const { workspace, path } = document;
  const { result, applied } = fixAll(document, grade);
  const { text } = result.source.buffer;
  if (path === resolve(STANDARD_INPUT)) process.stdout.write(text);
  if (applied.length === 0) return { name, document };
  try {
    if (path !== resolve(STANDARD_INPUT)) await writeBack(path, text);
  } catch (error) {
    fail((error as Error).message);
    return { name, document };
  }
  note(`${name}: applied ${plural(applied.length, 'fix', 'fixes')}.`);
  return { name, document: workspace.adopt(result) };
}

function select({ name, document }: Input, apiError: string | undefined): Finding[] {
  if (apiError === undefined) {
    document.checker.settle();
    return findingsOf(document);
  }
  if (document.role !== 'catalog') return [];
  const found = locateApiError(document, apiError);
  if ('finding' in found && found.finding) return [found.finding];
  fail(`${name}: ${'refused' in found ? found.refused : found.message}`);
  return [];
}

function summary(unfixed: readonly Shown[], files: number, count: (severity: Severity) => number): string {
  const nouns = { error: 'error', warning: 'warning', info: 'note', hint: 'hint' };
  const counts = SEVERITIES.filter((severity) => count(severity) > 0).map((severity) =>
    plural(count(severity), nouns[severity]),
  );
  const fixable = unfixed.filter(({ finding }) => safeFixFor(finding.found)).length;
  const advice = fixable > 0 ? ` ${thousands(fixable)} can be fixed with --fix.` : '';
  return colors.bold(`${counts.length > 0 ? listOf(counts) : 'Nothing found'} in ${plural(files, 'file')}.`) + advice;
}
