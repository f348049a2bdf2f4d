import {
  findingsWithPrograms,
  findModel,
  isFolder,
  namesPrograms,
  OUR_FILES,
  placeAll,
  safeFixFor,
  whyIncomplete,
  whyProgramIsUnlisted,
  type Document,
  type Severity,
  type Target,
  type Workspace,
} from '../../../../server/src/analysis.ts';
import { listOf, plural, quote, thousands } from '../../../../server/src/shared/prose.ts';
import { causesOf } from '../api-error.ts';
import { fixInputs } from '../fix.ts';
import { findInputs, openWorkspace, toInput, type Input, type WorkspaceOptions } from '../inputs.ts';
import { allowPrograms } from '../programs.ts';
import { STANDARD_INPUT } from '../read.ts';
import { countFindings, FINDING_FORMATS } from '../report/findings.ts';
import { locate, type Shown } from '../report/located.ts';
import { colors, exitWith, fail, FAULTS_FOUND, note, print } from '../terminal.ts';

export interface CheckOptions extends Target, WorkspaceOptions {
  fix?: boolean;
  unsafeFixes?: boolean;
  maxWarnings?: number;
  apiError?: string;
  format: keyof typeof FINDING_FORMATS;
}

export async function check(paths: string[], options: CheckOptions): Promise<void> {
  const workspace = openWorkspace({}, { platform: options.platform, model: options.model });
  if (options.run) allowPrograms(workspace, { repeats: true });
  if (options.model !== undefined && !findModel(options.model))
    note(`Toolwright does not know the model ${quote(options.model)}, so nothing that depends on it is checked.`);
  const fixes = options.fix === true || options.unsafeFixes === true;
  const found = await findInputs(
    workspace,
    paths,
    OUR_FILES,
    options.apiError === undefined || fixes ? 'skip' : 'open',
  );
  const own = fixes ? await fixInputs(workspace, found.inputs, options.unsafeFixes ? 'all' : 'safe') : found.inputs;
  const { inputs, unread: unreadBeside } = withWhatTheyRestOn(workspace, own);
  const unread = found.unread + unreadBeside;
  // A file that is named was asked for, even if it is excluded or holds only settings.
  const searchesFolder = paths.length === 0 || paths.some(isFolder);
  const isEmpty = own.every(
    ({ name, document }) => document.isSettings && !namesPrograms(document) && !paths.includes(name),
  );
  if (isEmpty && searchesFolder && unread === 0) fail('Found no catalog, so nothing was checked.');

  const shown =
    options.apiError === undefined ? allFindings(workspace, inputs) : causesOf(workspace, inputs, options.apiError);
  const count = (severity: Severity): number => shown.filter(({ finding }) => finding.severity === severity).length;
  const lines = FINDING_FORMATS[options.format](shown);
  if (options.format === 'text' && !isEmpty && options.apiError === undefined) {
    const files = new Set([...inputs, ...shown].map(({ document }) => document.path));
    const advice = fixes ? '' : describeFixable(shown);
    lines.push(...(lines.length > 0 ? [''] : []), colors.bold(summary(files.size, unread, shown)) + advice);
  }
  // With --fix, standard output carries the fixed text of standard input.
  if (fixes && paths.includes(STANDARD_INPUT)) process.stderr.write(lines.map((line) => `${line}\n`).join(''));
  else print(lines);

  const gaps = shown.filter(({ finding }) => finding.isUnchecked);
  if (gaps.length > 0)
    fail(`Not everything was checked; see ${listOf([...new Set(gaps.map(({ finding }) => finding.rule.id))])} above.`);
  else {
    // The finding that would say so may be turned off, or left out by --api-error.
    const unlisted = inputs.flatMap(({ document }) => (document.isSettings && whyProgramIsUnlisted(document)) || []);
    for (const problem of unlisted) fail(problem);
  }
  const tooManyWarnings = count('warning') > (options.maxWarnings ?? Infinity);
  if (tooManyWarnings) note(`There are more warnings than the ${options.maxWarnings} allowed.`);
  if (count('error') > 0 || tooManyWarnings) exitWith(FAULTS_FOUND);
}

/**
 * A mistake in the settings changes the result, so they are checked with what they govern. Settings that cannot be
 * read, and a broken catalog that saved searches name, are reported here, since no finding would show them.
 */
function withWhatTheyRestOn(workspace: Workspace, own: readonly Input[]): { inputs: Input[]; unread: number } {
  const byPath = new Map(own.map((input) => [input.document.path, input]));
  const problems = new Map<Document, string>();
  for (const { document } of own) {
    const settings = workspace.settingsDocumentFor(document.path);
    if (settings?.refusal) problems.set(settings, settings.refusal);
    else if (settings && !byPath.has(settings.path)) byPath.set(settings.path, toInput(settings));

    const catalog = workspace.catalogOf(document);
    const isChecked = own.some((input) => input.document.home === catalog);
    const problem = catalog && document.role === 'searches' && !isChecked && whyIncomplete(catalog);
    if (problem) problems.set(catalog, problem);
  }
  // An open document has been met, and reported, already.
  const unreported = [...problems].filter(([{ path }]) => !workspace.opened(path));
  for (const [document, problem] of unreported) fail(`${toInput(document).name}: ${problem}`);
  return { inputs: [...byPath.values()], unread: unreported.length };
}

/** A fault in what the tools of several files share belongs to each of those files, and is shown once. */
function allFindings(workspace: Workspace, inputs: readonly Input[]): Shown[] {
  const seen = new Set<unknown>();
  const isNew = (each: unknown): boolean => !seen.has(each) && Boolean(seen.add(each));
  return inputs.flatMap((input) => {
    const { document } = input;
    const findings = findingsWithPrograms(workspace, document);
    return placeAll(document, document.home.gathering ? findings.filter(isNew) : findings).map((finding) =>
      locate(input, finding),
    );
  });
}

function summary(files: number, unread: number, shown: readonly Shown[]): string {
  const counts = countFindings(shown.map(({ located }) => located));
  const where = `in ${plural(files, 'file')}`;
  if (unread === 0) return `${counts.length > 0 ? listOf(counts) : 'Nothing found'} ${where}.`;
  return `${counts.length > 0 ? listOf(counts) : 'No findings'} ${where}, but ${thousands(unread)} more could not be read.`;
}

function describeFixable(shown: readonly Shown[]): string {
  const fixable = shown.filter(({ checked, finding }) => safeFixFor(checked, finding)).length;
  return fixable > 0 ? ` ${thousands(fixable)} can be fixed with --fix.` : '';
}
