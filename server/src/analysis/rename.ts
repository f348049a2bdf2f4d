import { basename } from 'node:path';
import { isLegalName, MAX_NAME_LENGTH } from '../api/limits.ts';
import { marginAt, styleOf } from '../edit/style.ts';
import { sortEdits, type TextEdit } from '../edit/text-edit.ts';
import { quote } from '../prose.ts';
import type { Refusal } from '../protocol.ts';
import type { Document } from './document.ts';
import { refusalToWrite, type FileEdit } from './file-edit.ts';
import { definitionsIn, ownersOf, referencesIn, type Mention } from './names.ts';
import { namesSharedWith, relatedTo } from './related.ts';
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
  within?: Document[],
): Promise<FileEdit[] | Refusal> {
  const related = within ?? (await relatedTo(home));
  for (const document of related) {
    const problem = document.isBlank ? undefined : whyUnparsed(document);
    if (problem) return { refused: `Nothing was renamed, because of ${basename(document.path)}. ${problem}` };
  }

  const { indexByName } = home.catalog;
  // References belong to the first tool of a name.
  const newNameFor = (name: string): string | undefined => names.get(indexByName.get(name) ?? -1);
  const references = related.flatMap(referencesIn).filter(({ name }) => newNameFor(name) !== undefined);
  const settings = related.find(({ isSettings }) => isSettings);
  const inSettings = references.filter(({ document }) => document === settings).map(({ name }) => name);
  const shared = settings && (await namesSharedWith(home, settings, inSettings));

  const edits = new Map<Document, TextEdit[]>(related.map((document) => [document, []]));
  for (const [index, name] of names)
    edits.get(home)!.push(...definitionsIn(home, index).map((mention) => replace(mention, name)));
  for (const mention of references) {
    const rewrite = mention.document === settings && shared?.has(mention.name) ? addBeside : replace;
    edits.get(mention.document)!.push(rewrite(mention, newNameFor(mention.name)!));
  }
  const fileEdits = [...edits]
    .filter(([, own]) => own.length > 0)
    .map(([document, own]) => ({ document, edits: sortEdits(own) }));
  return refusalToWrite(fileEdits.map(({ document }) => document)) ?? fileEdits;
}

function spell({ isException }: Mention, name: string): string {
  return JSON.stringify(isException ? `!${name}` : name);
}

function replace(mention: Mention, name: string): TextEdit {
  return { start: mention.span.start, end: mention.span.end, text: spell(mention, name) };
}

/** The old name stays, for the tool of another catalog that has it too. */
function addBeside(mention: Mention, name: string): TextEdit {
  const { text } = mention.document.source.buffer;
  const { start, end } = mention.span;
  const { eol, space } = styleOf(text);
  const margin = marginAt(text, start);
  return { start: end, end, text: `,${margin === undefined ? space : eol + margin}${spell(mention, name)}` };
}
