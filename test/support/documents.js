import { basename, join, resolve } from 'node:path';
import { editsOf } from '../../server/src/analysis/actions.ts';
import { findingsOf, pointerTo } from '../../server/src/analysis/findings.ts';
import { Workspace } from '../../server/src/analysis/workspace.ts';
import { applyEdits, sortEdits } from '../../server/src/edit/text-edit.ts';

export const FOLDER = resolve('/no-such-project');

export const toText = (content) => (typeof content === 'string' ? content : JSON.stringify(content, undefined, 2));

/** A string is the file's text; anything else is pretty-printed. */
export function open(content, { settings = {}, fileName = 'tools.json', flags } = {}) {
  const workspace = new Workspace(flags);
  workspace.open(join(FOLDER, 'toolwright.json'), toText(settings));
  return workspace.open(join(FOLDER, fileName), toText(content));
}

export function findings(document) {
  document.checker.settle();
  return findingsOf(document).map(({ rule, severity, message, span, found }) => ({
    rule,
    severity,
    message,
    pointer: pointerTo(document, found),
    text: document.source.buffer.slice(span.start, span.end),
    start: span.start,
  }));
}

/** As "rule at pointer", for the given severities. */
export function listed(content, severities = ['error'], options) {
  return findings(open(content, options))
    .filter(({ severity }) => severities.includes(severity))
    .map(({ rule, pointer }) => `${rule} at ${pointer}`);
}

export const edited = (document, edits) => applyEdits(document.source.buffer.text, sortEdits(edits));

/** The text of each file that an action changes, by the file's name; or the refusal. */
export async function afterAction(action) {
  const made = await editsOf(action);
  if (made.refused) return made;
  return Object.fromEntries(made.map(({ document, edits }) => [basename(document.path), edited(document, edits)]));
}

/** Opens text in which `‸` marks the cursor. */
export function openAtCursor(text, options) {
  return { document: open(text.replace('‸', ''), options), offset: text.indexOf('‸') };
}

export function replace({ source }, start, end, text) {
  source.edit([{ range: source.buffer.rangeOf({ start, end }), text }]);
}
