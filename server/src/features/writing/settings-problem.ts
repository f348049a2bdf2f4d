import { fieldFaults, type ShapeFault } from '../../api/shape-faults.ts';
import { RULES } from '../../rules/index.ts';
import { toReport } from '../../rules/shape-reports.ts';
import { settingsFields } from '../../settings/settings.ts';
import { SETTINGS_FILE } from '../../shared/files.ts';
import { asObject, isObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import type { Span } from '../../shared/span.ts';
import type { Outer } from '../../sources/source.ts';
import type { Document } from '../../workspace/document.ts';
import { whyAmbiguous, whyUnparsed } from '../../workspace/unread.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface SettingsProblem {
  settings: Document;
  span: Span;
  cause: string;
}

/** The settings that keep tools and files from being changed. */
const GUARDS = ['sources', 'exclude', 'keepLoaded', 'ignore'];

/** Why the settings that govern a document cannot be read, or at least not those with the given keys. */
export function findSettingsProblem(
  workspace: Workspace,
  { settingsPath, isSettings }: Document,
  keys: readonly unknown[] = GUARDS,
): SettingsProblem | undefined {
  const settings = isSettings ? undefined : workspace.settingsDocumentFor(settingsPath);
  if (!settings || settings.isBlank) return undefined;
  const { outer } = settings.source;
  const cause =
    whyUnparsed(settings) ?? whyAmbiguous(settings) ?? (isObject(outer.value) ? undefined : 'It must hold an object.');
  if (cause) {
    const start = outer.fault?.offset ?? 0;
    return { settings, span: { start, end: start }, cause };
  }
  // An unknown rule may be a newer one, and costs no setting.
  const fault = faultsOf(outer).find((each) =>
    each.kind === 'unknown'
      ? each.path.length === 1 && keys.includes(each.suggestion?.text)
      : keys.includes(each.path[0]),
  );
  const report = fault && toReport(fault, 'It');
  return report && { settings, span: settings.source.locate(report), cause: report.message };
}

export function describeSettingsProblem({ cause }: SettingsProblem): string {
  return `Its ${SETTINGS_FILE} must be mended first. ${cause}`;
}

const faultsOf = memoize(({ value }: Outer): ShapeFault[] => fieldFaults(asObject(value)!, settingsFields(RULES)));
