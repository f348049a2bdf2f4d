import type { Search } from '../../shared/search.ts';
import { needsOf } from '../../shared/tests.ts';
import type { Document } from '../../workspace/document.ts';
import { searchFilesOf } from '../../workspace/related.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface SavedSoFar {
  /** The files of searches, without the catalog. */
  files: Document[];
  all: Search[];
  /** The searches that expect a tool, by its name. */
  expecting: (name: string) => Search[];
}

/** The `target` counts even if it lies where searches are not looked for. */
export async function savedSoFar(workspace: Workspace, catalog: Document, target: Document): Promise<SavedSoFar> {
  const { realPathOf } = workspace.files;
  const others = (await searchFilesOf(workspace, catalog)).filter(
    ({ path }) => realPathOf(path) !== realPathOf(target.path),
  );
  const files = [...others, target].filter(({ isBlank, unreadable }) => !isBlank || unreadable);
  const saved = [catalog, ...files].flatMap(({ searchList }) => searchList.searches).filter(({ search }) => search);
  const byTool = Map.groupBy(
    saved.flatMap((each) => [...new Set(needsOf(each).flat())].map((name) => ({ name, search: each.search! }))),
    ({ name }) => name,
  );
  return {
    files,
    all: saved.map(({ search }) => search!),
    expecting: (name) => byTool.get(name)?.map(({ search }) => search) ?? [],
  };
}
