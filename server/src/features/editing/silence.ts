import { dirname, isAbsolute, join, sep } from 'node:path';
import { labelOf, nameOf } from '../../model/entry.ts';
import { globFor, isExceptionGlob, nameMatcher } from '../../settings/settings.ts';
import { SETTINGS_FILE } from '../../shared/files.ts';
import { asString, valueAt } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { PlacedFinding } from '../check/placing.ts';
import { changeOrCreate, notChanged, type FileEdit } from '../writing/file-edit.ts';
import type { Action } from './action.ts';

/** Quick fixes that write to the nearest `toolwright.json`, or to a new one at the root of the workspace. */
export function silenceActions(workspace: Workspace, document: Document, finding: PlacedFinding): Action[] {
  if (!isAbsolute(document.path) || document.isSettings) return [];
  const { entry } = finding;
  const rule = finding.rule.id;
  const forProject: Action = {
    title: `Turn ${rule} off for this project`,
    finding,
    edit: () =>
      changeOrCreate(settingsFor(workspace, document), {}, [{ op: 'set', path: ['rules', rule], value: 'off' }]),
  };

  if (!entry) return [forProject];
  const forTool: Action = {
    title: `Ignore ${rule} for ${nameOf(entry)}`,
    finding,
    edit: () => ignoreFor(settingsFor(workspace, document), rule, labelOf(entry)),
  };
  return [forTool, forProject];
}

function settingsFor(workspace: Workspace, { path }: Document): Document {
  const root = workspace.roots
    .filter((folder) => path.startsWith(folder + sep))
    .sort()
    .at(-1);
  return workspace.settingsDocumentFor(path) ?? workspace.loadOrBlank(join(root ?? dirname(path), SETTINGS_FILE));
}

function ignoreFor(settings: Document, rule: string, name: string): FileEdit | Refusal {
  const path = ['ignore', rule];
  const globs = [valueAt(settings.source.outer.value, path) ?? []].flat().map((glob) => asString(glob) ?? '');
  // An exception wins over every other glob, so adding the name would change nothing.
  const exception = globs.find((glob) => isExceptionGlob(glob) && nameMatcher([glob.slice(1)])(name));
  if (exception) return notChanged(settings, `Its exception ${quote(exception)} keeps ${rule} on for this tool.`);
  return changeOrCreate(settings, {}, [{ op: 'append', path, value: globFor(name) }]);
}
