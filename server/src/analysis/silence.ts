import { dirname, isAbsolute, join, sep } from 'node:path';
import { labelOf } from '../catalog/entry.ts';
import type { Change } from '../edit/change.ts';
import { SETTINGS_FILE } from '../protocol.ts';
import { nameOf } from '../rules/support/wording.ts';
import type { Action } from './actions.ts';
import type { Document } from './document.ts';
import { changeOrCreate } from './file-edit.ts';
import type { Finding } from './findings.ts';

/** Quick fixes that write to the nearest `toolwright.json`, or to a new one at the root of the workspace. */
export function silenceActions(document: Document, finding: Finding): Action[] {
  const { workspace, path, source } = document;
  if (!isAbsolute(path) || document.isSettings) return [];
  const { rule, found } = finding;
  const action = (title: string, change: Change): Action => ({
    title,
    finding,
    edit() {
      const settings = workspace.settingsDocumentFor(path);
      const folder =
        workspace.roots
          .filter((root) => path.startsWith(root + sep))
          .sort()
          .at(-1) ?? dirname(path);
      return changeOrCreate(settings, join(folder, SETTINGS_FILE), {}, [change]);
    },
  });
  const forProject = action(`Turn ${rule} off for this project`, { op: 'set', path: ['rules', rule], value: 'off' });
  const entry = source.entries[found.entry ?? -1];
  if (!entry) return [forProject];
  const glob = labelOf(entry).replace(/[^\w .-]/g, '\\$&');
  return [
    action(`Ignore ${rule} for ${nameOf(entry)}`, { op: 'append', path: ['ignore', rule], value: glob }),
    forProject,
  ];
}
