import { isTool, isUnknown, labelOf } from '../../model/entry.ts';
import type { CodeToImport, ImportNote } from '../../shared/import.ts';
import { quote } from '../../shared/prose.ts';
import { isData } from '../../sources/formats.ts';
import { prepareCatalog } from '../../workspace/folders.ts';
import { whyIncomplete } from '../../workspace/unread.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { digitRestorerOfPackage } from './package-digits.ts';
import { withLoadingOf } from './read-source.ts';

/**
 * The tools of a folder's package, or of one file of code, as the text of a catalog. A tool that is only partly known is
 * left out, since a copy would pass for the whole. Nothing for a folder that stands for a data file, or for none.
 */
export async function readCodeToImport(
  workspace: Workspace,
  path: string,
  label: string,
): Promise<CodeToImport | undefined> {
  const home = await prepareCatalog(workspace, path);
  const document = workspace.files.isFolder(path) ? home : workspace.load(path);
  if (!document || isData(document.format)) return undefined;
  const { catalog } = document;
  const entries = (document.gathering ? catalog.entries : document.entries).filter(isTool);
  const notes = entries.flatMap((entry): ImportNote[] => {
    const [part] = entry.unknown;
    const detail = `${quote(labelOf(entry))}, whose ${part?.length ? quote(part.join('.')) : 'definition'} cannot be told without running the code`;
    return part ? [{ kind: 'skipped', subject: label, detail }] : [];
  });
  const problem = whyIncomplete(document);
  if (problem) notes.push({ kind: 'failed', subject: label, detail: problem });
  const whole = entries.filter(({ unknown }) => unknown.length === 0);
  const restoreDigits = digitRestorerOfPackage(workspace, document.home, { entries: whole, label, notes });
  const tools = whole.map((entry) => withLoadingOf(entry, entry.tool));
  const unread = entries
    .filter(({ unknown }) => unknown.length > 0)
    .map((entry) => (isUnknown(entry, ['name']) ? null : labelOf(entry)));
  if (problem) unread.push(null);
  return { text: restoreDigits(JSON.stringify({ tools })), notes, unread };
}
