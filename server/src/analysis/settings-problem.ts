import type { Frame } from '../catalog/frame.ts';
import { asObject, isObject } from '../catalog/json.ts';
import { memoize } from '../catalog/memo.ts';
import { firstError } from '../catalog/syntax-errors.ts';
import { spanToShow } from '../catalog/tree.ts';
import { SETTINGS_FILE, type Span } from '../protocol.ts';
import { RULES } from '../rules/index.ts';
import { fieldFaults, toReport, type ShapeFault } from '../rules/support/shape-faults.ts';
import { settingsFields } from '../settings/settings.ts';
import type { Document } from './document.ts';
import { whyAmbiguous, whyUnparsed } from './unread.ts';

export interface SettingsProblem {
  settings: Document;
  span: Span;
  cause: string;
}

/** The settings that keep tools and files from being changed. */
const GUARDS = ['exclude', 'keepLoaded', 'ignore'];

/** Why the settings that govern a document cannot be read, or at least not those with the given keys. */
export function findSettingsProblem(
  { workspace, path, isSettings }: Document,
  keys: readonly unknown[] = GUARDS,
): SettingsProblem | undefined {
  const settings = isSettings ? undefined : workspace.settingsDocumentFor(path);
  if (!settings || settings.isBlank) return undefined;
  const { frame } = settings.source;
  const cause =
    whyUnparsed(settings) ?? whyAmbiguous(settings) ?? (isObject(frame.value) ? undefined : 'It must hold an object.');
  if (cause) {
    const start = frame.value === undefined ? firstError(frame.text).offset : 0;
    return { settings, span: { start, end: start }, cause };
  }
  // An unknown rule may be a newer one, and costs no setting.
  const fault = faultsOf(frame).find((each) =>
    each.kind === 'unknown'
      ? each.path.length === 1 && keys.includes(each.suggestion?.text)
      : keys.includes(each.path[0]),
  );
  const report = fault && toReport(fault, 'It');
  return report && { settings, span: spanToShow(frame.tree, report.path, report.anchor), cause: report.message };
}

export function describeSettingsProblem({ cause }: SettingsProblem): string {
  return `Its ${SETTINGS_FILE} must be mended first. ${cause}`;
}

const faultsOf = memoize(({ value }: Frame): ShapeFault[] => fieldFaults(asObject(value)!, settingsFields(RULES)));
