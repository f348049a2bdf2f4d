import { resolve } from 'node:path';
import { entriesOf } from '../../server/src/model/tool-list.ts';
import { Document } from '../../server/src/workspace/document.ts';
import { edited, open, prepared } from './documents.js';

/** Opens a package of files, given by their names, and gives the first. */
export function openCode(files, settings) {
  const [[fileName, text], ...others] = Object.entries(files);
  const first = open(text, { fileName, settings });
  const { workspace } = first;
  for (const [name, other] of others) workspace.open(new Document(workspace, resolve('/project', name), other));
  return prepared(first);
}

export const entriesOfPackage = ({ home }) => entriesOf(home.lists);

/** Each tool as it is written, with the parts of it that are unknown, by its name. */
export function toolsOf(document) {
  return Object.fromEntries(
    entriesOfPackage(document).map(({ name, written, unknown }) => [name, { written, unknown }]),
  );
}

/** The reasons why code could not be read. */
export const unreadIn = ({ source }) => source.problems.unreadCode().map(({ reason }) => reason);

export const toolNamed = (document, name) => entriesOfPackage(document).find((entry) => entry.name === name);

/** The text of a file after changes to its tool `track`, or why they are refused. */
export function afterChanges(document, ...changes) {
  return outcomeOf(document, document.home.source.edit([{ entry: toolNamed(document, 'track'), changes }]));
}

/** For edits that are all in one file. */
export function outcomeOf(document, made) {
  if (made.refused) return { refused: made.refused.replace(/^\S+ was not changed\. /, '') };
  return edited(
    document,
    made.flatMap((each) => each.edits ?? each),
  );
}
