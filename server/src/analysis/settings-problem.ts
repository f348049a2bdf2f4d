import type { Frame } from '../catalog/frame.ts';
import { isObject } from '../catalog/json.ts';
import { memoize } from '../catalog/memo.ts';
import { firstError } from '../catalog/syntax-errors.ts';
import { spanToShow } from '../catalog/tree.ts';
import { SETTINGS_FILE, type Span } from '../protocol.ts';
import { RULES } from '../rules/index.ts';
import type { Report } from '../rules/rule.ts';
import { fieldFaults, toReport, type ShapeFault } from '../rules/support/shape-faults.ts';
import { settingsFields } from '../settings/settings.ts';
import type { Document } from './document.ts';
import { whyUnparsed } from './unread.ts';

export interface SettingsProblem {
  settings: Document;
  span: Span;
  cause: string;
}

/** The settings that keep tools and files from being changed. */
const GUARDS = new Set<unknown>(['exclude', 'keepLoaded', 'ignore', 'rules']);

/** Why it is not known what the settings that govern a document protect. */
export function findSettingsProblem({ workspace, path, isSettings }: Document): SettingsProblem | undefined {
  const settings = isSettings ? undefined : workspace.settingsDocumentFor(path);
  if (!settings || settings.isBlank) return undefined;
  const { frame } = settings.source;
  const cause = whyUnparsed(settings);
  if (cause) {
    const start = firstError(frame.text).offset;
    return { settings, span: { start, end: start }, cause };
  }
  const fault = faultOfGuards(frame);
  return fault && { settings, span: spanToShow(frame.tree, fault.path, fault.anchor), cause: fault.message };
}

export function describeSettingsProblem({ cause }: SettingsProblem): string {
  return `Its ${SETTINGS_FILE} must be mended first. ${cause}`;
}

const faultOfGuards = memoize(({ value }: Frame): Report | undefined => {
  if (!isObject(value)) return { path: [], message: 'It must hold an object.' };
  // An unknown rule may be a newer one, and protects nothing here.
  const losesGuard = (fault: ShapeFault): boolean =>
    fault.kind === 'unknown'
      ? fault.path.length === 1 && GUARDS.has(fault.suggestion?.text)
      : GUARDS.has(fault.path[0]);
  const fault = fieldFaults(value, settingsFields(RULES)).find(losesGuard);
  return fault && toReport(fault, 'It');
});
