import { basename } from 'node:path';
import { isLegalName, MAX_NAME_LENGTH } from '../api/limits.ts';
import { asArray, asString, valueAt, type Path } from '../catalog/json.ts';
import type { Change } from '../edit/change.ts';
import { sortEdits } from '../edit/text-edit.ts';
import { quote } from '../prose.ts';
import type { Refusal } from '../protocol.ts';
import { isExceptionGlob, nameInGlob, nameListsIn, nameMatcher } from '../settings/settings.ts';
import type { Document } from './document.ts';
import { editOf, refusalToWrite, type FileEdit } from './file-edit.ts';
import { definitionsIn, ownersOf, referencesIn, type Mention } from './names.ts';
import { RelatedFiles } from './related.ts';
import { whyUnparsed } from './unread.ts';

export async function renameTool(mention: Mention, name: string): Promise<FileEdit[] | Refusal> {
  const [owner, another] = ownersOf(mention);
  if (!owner)
    return { refused: `No tool named ${quote(mention.name)} was found. Open its catalog and rename it there.` };
  if (another) return { refused: `Several catalogs have a tool named ${quote(mention.name)}. Rename it in its own.` };
  const { catalog } = owner.document;
  if (catalog.entries[owner.index]!.builtIn) return { refused: 'A built-in tool has a fixed name.' };
  if (!isLegalName(name)) return { refused: `A tool's name is 1 to ${MAX_NAME_LENGTH} letters, digits, "_" or "-".` };
  if (name === mention.name) return [];
  if (catalog.indexByName.has(name)) return { refused: `A tool is already named ${quote(name)}.` };
  return renameEntries(owner.document, new Map([[owner.index, name]]));
}

/** Gives entries, by their index, names that are legal and free: in every file that mentions them, or in none. */
export async function renameEntries(
  home: Document,
  names: ReadonlyMap<number, string>,
  files = new RelatedFiles(),
): Promise<FileEdit[] | Refusal> {
  const related = await files.of(home);
  for (const document of related) {
    const problem = document.isBlank ? undefined : whyUnparsed(document);
    if (problem) return { refused: `Nothing was renamed, because of ${basename(document.path)}. ${problem}` };
  }

  const fileEdits: FileEdit[] = [];
  for (const document of related) {
    const made = document.isSettings
      ? await renameInSettings(document, home, names, files)
      : renameIn(document, home, names);
    if ('refused' in made) return made;
    if (made.edits.length > 0) fileEdits.push(made);
  }
  return refusalToWrite(fileEdits.map(({ document }) => document)) ?? fileEdits;
}

/** By the old name. References belong to the first tool of a name, so a later one has none. */
function referencedNames({ catalog }: Document, names: ReadonlyMap<number, string>): Map<string, string> {
  return new Map(
    [...names].flatMap(([index, name]) => {
      const old = catalog.entries[index]!.name!;
      return catalog.indexByName.get(old) === index ? [[old, name]] : [];
    }),
  );
}

/** In the catalog itself, or in one file of its searches. */
export function renameIn(document: Document, home: Document, names: ReadonlyMap<number, string>): FileEdit {
  const byOldName = referencedNames(home, names);
  const definitions = document === home ? [...names.keys()].flatMap((index) => definitionsIn(home, index)) : [];
  const edits = [...definitions, ...referencesIn(document)].flatMap(({ span: { start, end }, name, defines }) => {
    const text = JSON.stringify(defines === undefined ? byOldName.get(name) : names.get(defines));
    return text ? { start, end, text } : [];
  });
  return { document, edits: sortEdits(edits) };
}

/** Each list goes on covering the renamed tools, and the tools of other catalogs that have their old names. */
async function renameInSettings(
  settings: Document,
  home: Document,
  names: ReadonlyMap<number, string>,
  files: RelatedFiles,
): Promise<FileEdit | Refusal> {
  const { value } = settings.source.frame;
  const byOldName = referencedNames(home, names);
  const lists = nameListsIn(value).map((path) => ({
    path,
    globs: asArray(valueAt(value, path)).map((glob) => asString(glob) ?? ''),
  }));
  const isMentioned = lists.some(({ globs }) => globs.some((glob) => byOldName.has(nameInGlob(glob))));
  const others = isMentioned ? await files.catalogsBeside(home, settings) : [];
  const isShared = (name: string): boolean => others.some(({ catalog }) => catalog.indexByName.has(name));
  return editOf(settings, [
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
