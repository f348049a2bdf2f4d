import { basename, join, resolve } from 'node:path';
import { checkerOf } from '../../server/src/features/check/checker.ts';
import { placeAll, pointerTo } from '../../server/src/features/check/placing.ts';
import { editsOf } from '../../server/src/features/editing/action.ts';
import { applyEdits, sortEdits } from '../../server/src/text/edits.ts';
import { Document } from '../../server/src/workspace/document.ts';
import { prepare } from '../../server/src/workspace/folders.ts';
import { Workspace } from '../../server/src/workspace/workspace.ts';

const FOLDER = resolve('/project');

export const toText = (content) => (typeof content === 'string' ? content : JSON.stringify(content, undefined, 2));

/** A string is the file's text; anything else is pretty-printed. */
export function open(content, { settings = {}, fileName = 'tools.json', flags } = {}) {
  const workspace = new Workspace(
    {
      stampOf: () => undefined,
      realPathOf: (path) => path,
      isFolder: (path) => path === FOLDER,
      list: () => Promise.resolve(workspace.openDocuments.map(({ path }) => path)),
    },
    flags,
  );
  const openOne = (name, text) => workspace.open(new Document(workspace, join(FOLDER, name), toText(text)));
  openOne('toolwright.json', settings);
  return Object.assign(openOne(fileName, content), { workspace });
}

/** Code is read only once its package has been. */
export async function prepared(document) {
  await prepare(document.workspace, document);
  return document;
}

export function findings(document) {
  const found = checkerOf(document.workspace, document).settle().findings();
  for (const finding of found) holdToFixability(finding);
  return placeAll(document, found).map((finding) => ({
    rule: finding.rule.id,
    severity: finding.severity,
    message: finding.message,
    pointer: pointerTo(document, finding),
    text: document.buffer.slice(finding.span.start, finding.span.end),
    start: finding.span.start,
  }));
}

/** So every case of every test checks what its rule declares. */
function holdToFixability({ rule, fixes }) {
  if (rule.fixability === 'safe' || (rule.checkWithIndex && rule.fixability === 'unsafe')) return;
  const surplus = (fixes?.() ?? []).find(({ safe }) => safe || rule.fixability === 'none');
  if (surplus) throw new Error(`${rule.id} declares the fixability "${rule.fixability}", but offers: ${surplus.title}`);
}

/** As "rule at pointer", for the given severities. */
export function listed(content, severities = ['error'], options) {
  return findings(open(content, options))
    .filter(({ severity }) => severities.includes(severity))
    .map(({ rule, pointer }) => `${rule} at ${pointer}`);
}

export const edited = (document, edits) => applyEdits(document.buffer.text, sortEdits(edits));

/** For edits that are all in one file. */
export const afterEdits = (document, fileEdits) =>
  edited(
    document,
    [fileEdits].flat().flatMap(({ edits }) => edits),
  );

/** The text of each file that an action changes, by the file's name; or the refusal. */
export async function afterAction(action) {
  const made = await editsOf(action.workspace, action);
  if (made.refused) return made;
  return Object.fromEntries(made.map(({ document, edits }) => [basename(document.path), edited(document, edits)]));
}

/** Opens text in which `‸` marks the cursor. */
export function openAtCursor(text, options) {
  return { document: open(text.replace('‸', ''), options), offset: text.indexOf('‸') };
}

export function replace(document, start, end, text) {
  document.edit([{ range: document.buffer.rangeOf({ start, end }), text }]);
}

export function textOfEntry({ source, buffer, entries }, index) {
  const { start, end } = source.extentOf(entries[index]);
  return buffer.slice(start, end);
}
