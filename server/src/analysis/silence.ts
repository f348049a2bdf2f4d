import { dirname, isAbsolute, join, sep } from 'node:path';
import { labelOf } from '../catalog/entry.ts';
import { asString, valueAt } from '../catalog/json.ts';
import { quote } from '../prose.ts';
import { SETTINGS_FILE, type Refusal } from '../protocol.ts';
import { nameOf } from '../rules/support/wording.ts';
import { globFor, isExceptionGlob, nameMatcher } from '../settings/settings.ts';
import type { Action } from './actions.ts';
import type { Document } from './document.ts';
import { changeOrCreate, notChanged, type FileEdit } from './file-edit.ts';
import type { Finding } from './findings.ts';

/** Quick fixes that write to the nearest `toolwright.json`, or to a new one at the root of the workspace. */
export function silenceActions(document: Document, finding: Finding): Action[] {
  if (!isAbsolute(document.path) || document.isSettings) return [];
  const { rule, found } = finding;
  const forProject: Action = {
    title: `Turn ${rule} off for this project`,
    finding,
    edit: () => changeOrCreate(settingsFor(document), {}, [{ op: 'set', path: ['rules', rule], value: 'off' }]),
  };
  const entry = document.source.entries[found.entry ?? -1];
  if (!entry) return [forProject];
  const forTool: Action = {
    title: `Ignore ${rule} for ${nameOf(entry)}`,
    finding,
    edit: () => ignoreFor(settingsFor(document), rule, labelOf(entry)),
  };
  return [forTool, forProject];
}

function settingsFor({ workspace, path }: Document): Document {
  const root = workspace.roots
    .filter((folder) => path.startsWith(folder + sep))
    .sort()
    .at(-1);
  return workspace.settingsDocumentFor(path) ?? workspace.loadOrBlank(join(root ?? dirname(path), SETTINGS_FILE));
}

function ignoreFor(settings: Document, rule: string, name: string): FileEdit | Refusal {
  const path = ['ignore', rule];
  const globs = [valueAt(settings.source.frame.value, path) ?? []].flat().map((glob) => asString(glob) ?? '');
  // An exception wins over every other glob, so adding the name would change nothing.
  const exception = globs.find((glob) => isExceptionGlob(glob) && nameMatcher([glob.slice(1)])(name));
  if (exception) return notChanged(settings, `Its exception ${quote(exception)} keeps ${rule} on for this tool.`);
  return changeOrCreate(settings, {}, [{ op: 'append', path, value: globFor(name) }]);
}
