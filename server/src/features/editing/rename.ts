import { basename } from 'node:path';
import { isLegalName, MAX_NAME_LENGTH } from '../../api/limits.ts';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import type { Change } from '../../model/change.ts';
import type { Entry } from '../../model/entry.ts';
import { isExceptionGlob, nameInGlob, nameListsIn, nameMatcher } from '../../settings/settings.ts';
import { asArray, asString, valueAt, type Path } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Document } from '../../workspace/document.ts';
import { catalogsBeside, filesAbout } from '../../workspace/related.ts';
import { whyUnparsed } from '../../workspace/unread.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { editsFor, ifWritable, type FileEdit } from '../writing/file-edit.ts';
import {
  hasNameField,
  isFirstOfName,
  isNameTaken,
  namesakesOf,
  ownersOf,
  referencesIn,
  type Mention,
  type Owner,
} from './mentions.ts';

export async function renameTool(workspace: Workspace, mention: Mention, name: string): Promise<FileEdit[] | Refusal> {
  const [owner, another] = ownersOf(workspace, mention);
  if (!owner)
    return { refused: `No tool named ${quote(mention.name)} was found. Open its catalog and rename it there.` };
  if (another) return { refused: `Several catalogs have a tool named ${quote(mention.name)}. Rename it in its own.` };
  if (owner.entry.builtIn) return { refused: 'A built-in tool has a fixed name.' };
  if (!isLegalName(name)) return { refused: `A tool's name is 1 to ${MAX_NAME_LENGTH} letters, digits, "_" or "-".` };
  if (name === mention.name) return [];
  if (isNameTaken(owner.document, owner.entry, name)) return { refused: `A tool is already named ${quote(name)}.` };
  return renameEverywhere(workspace, owner, name);
}

export function renameEverywhere(workspace: Workspace, owner: Owner, name: string): Promise<FileEdit[] | Refusal> {
  // It must also find the files that no watcher has reported.
  workspace.relist();
  return renameEntries(workspace, owner.document, new Map(namesakesOf(owner).map((entry) => [entry, name])));
}

/** Gives entries names that are legal and free: in every file that mentions them, or in none. */
export async function renameEntries(
  workspace: Workspace,
  home: Document,
  names: ReadonlyMap<Entry, string>,
): Promise<FileEdit[] | Refusal> {
  const related = await filesAbout(workspace, home);
  for (const document of related) {
    const problem = document.isBlank ? undefined : whyUnparsed(document);
    if (problem) return { refused: `Nothing was renamed, because of ${basename(document.path)}. ${problem}` };
  }

  const fileEdits: FileEdit[] = [];
  for (const document of related) {
    const made = document.isSettings
      ? await renameInSettings(workspace, document, home, names)
      : renameIn(document, home, names);
    if ('refused' in made) return made;
    fileEdits.push(...made);
  }
  return ifWritable(workspace, fileEdits);
}

/** By the old name, for the entries that references belong to. */
function referencedNames(document: Document, names: ReadonlyMap<Entry, string>): Map<string, string> {
  return new Map(
    [...names].filter(([entry]) => isFirstOfName({ document, entry })).map(([entry, name]) => [entry.name!, name]),
  );
}

/** In the catalog itself, or in one file of its searches. */
export function renameIn(document: Document, home: Document, names: ReadonlyMap<Entry, string>): FileEdit[] | Refusal {
  const byOldName = referencedNames(home, names);
  const definitions = [...(document === home ? names : [])].map(([entry, name]): CatalogEdit => ({
    entry,
    changes: hasNameField(entry) ? [{ op: 'set', path: ['name'], value: name }] : [],
    key: entry.key === entry.name ? name : undefined,
  }));
  const references = referencesIn(document).flatMap(({ path, name }): Change[] =>
    byOldName.has(name) ? [{ op: 'set', path, value: byOldName.get(name)! }] : [],
  );
  return editsFor(document, [...definitions, { file: references }]);
}

/** Each list goes on covering the renamed tools, and the tools of other catalogs that have their old names. */
async function renameInSettings(
  workspace: Workspace,
  settings: Document,
  home: Document,
  names: ReadonlyMap<Entry, string>,
): Promise<FileEdit[] | Refusal> {
  const { value } = settings.source.outer;
  const byOldName = referencedNames(home, names);
  const lists = nameListsIn(value).map((path) => ({
    path,
    globs: asArray(valueAt(value, path)).map((glob) => asString(glob) ?? ''),
  }));
  const isMentioned = lists.some(({ globs }) => globs.some((glob) => byOldName.has(nameInGlob(glob))));
  const others = isMentioned ? await catalogsBeside(workspace, home, settings) : [];
  const isShared = (name: string): boolean =>
    others.some(({ catalogs }) => catalogs.some((catalog) => catalog.named(name)));
  return editsFor(settings, [
    { file: lists.flatMap(({ path, globs }) => followInList(path, globs, byOldName, isShared)) },
  ]);
}

function followInList(
  path: Path,
  globs: readonly string[],
  byOldName: ReadonlyMap<string, string>,
  isShared: (name: string) => boolean,
): Change[] {
  const written = new Set(globs);
  const additions = new Set<string>();
  const changes = globs.flatMap((glob, index): Change[] => {
    const sign = isExceptionGlob(glob) ? '!' : '';
    const old = nameInGlob(glob);
    if (byOldName.has(old) && !isShared(old)) {
      const value = sign + byOldName.get(old)!;
      written.add(value);
      return [
        globs.includes(value) ? { op: 'remove', path: [...path, index] } : { op: 'set', path: [...path, index], value },
      ];
    }
    const matches = nameMatcher([glob.slice(sign.length)].filter(Boolean));
    for (const [from, to] of byOldName) if (matches(from) && !matches(to)) additions.add(sign + to);
    return [];
  });
  const [value, ...more] = [...additions].filter((glob) => !written.has(glob));
  // From the end, so that a removal shifts no index that is still needed.
  return [...changes.reverse(), ...(value === undefined ? [] : [{ op: 'append' as const, path, value, more }])];
}
