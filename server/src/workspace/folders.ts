// What a folder, or a file that is only a part of a catalog, stands for.
import { dirname, join, relative, resolve } from 'node:path';
import { SETTINGS_FILE } from '../shared/files.ts';
import { listOf } from '../shared/prose.ts';
import type { Refusal } from '../shared/refusal.ts';
import { isWithin } from './code-paths.ts';
import type { Document } from './document.ts';
import { OUR_FILES, walkFolder } from './walk.ts';
import { pathNamedBy, type Workspace } from './workspace.ts';

/** A folder stands for its `sources`, or else the tools in its code, or else the only catalog below it. */
export async function openFolder(workspace: Workspace, folder: string): Promise<Document | Refusal> {
  workspace.packages.named.add(folder);
  workspace.standIns.delete(folder);
  const { document, source, hasSources } = await workspace.packages.open(folder);
  if (hasSources || source.lists.length > 0 || source.problems.unreadCode!().length > 0) return document;

  const met = (await walkFolder(workspace, folder, OUR_FILES)).map((each) => each.document);
  const catalogs = [...new Set(met.filter(listsTools).map(({ home }) => home))];
  const packages = catalogs.filter(({ gathering }) => gathering);
  const [only, ...others] = packages.length > 0 ? packages : catalogs;
  if (!only) return { refused: 'It holds no catalog: no tools in its code, and no JSON or YAML file of tools.' };
  if (others.length === 0) {
    workspace.standIns.set(folder, only.path);
    return only;
  }
  const names = [only, ...others].map(({ path }) => relative(folder, path));
  return {
    refused: `It holds several catalogs: ${listOf(names.slice(0, 5), names.length)}. Name one, or join them with "sources" in a ${SETTINGS_FILE}.`,
  };
}

/** A request that has no list of tools is checked, but stands for no folder. */
function listsTools({ lists }: Document): boolean {
  return lists.some(({ layout }) => layout !== 'none');
}

/** Reads what a document's findings rest on: its package, or the one that its saved searches name. */
export async function prepare(workspace: Workspace, document: Document): Promise<void> {
  await workspace.packages.openAround(document);
  const named = pathNamedBy(document);
  if (named !== undefined) await prepareCatalog(workspace, named);
}

export async function prepareCatalog(workspace: Workspace, path: string): Promise<Document | undefined> {
  if (!workspace.opened(path) && workspace.files.isFolder(path)) await openFolder(workspace, path);
  else
    await Promise.all([workspace.load(path) ?? []].flat().map((document) => workspace.packages.openAround(document)));
  return workspace.catalogAt(path);
}

/** Such settings stand for a catalog, though no file of tools need be beside them. */
export function namesPrograms({ isSettings, settings }: Document): boolean {
  return isSettings && (settings.sources?.programs.length ?? 0) > 0;
}

/** The nearest settings, if a file or a folder is, holds or lies in the `code` of a program that they name. */
export function settingsOfProgramAt(workspace: Workspace, path: string): Document | undefined {
  const settings = workspace.settingsDocumentFor(workspace.files.isFolder(path) ? join(path, SETTINGS_FILE) : path);
  if (!settings) return undefined;
  const codes = settings.settings.sources?.programs.flatMap(({ code }) =>
    code === undefined ? [] : resolve(dirname(settings.path), code),
  );
  return codes?.some((code) => isWithin(code, path) || isWithin(path, code)) ? settings : undefined;
}
