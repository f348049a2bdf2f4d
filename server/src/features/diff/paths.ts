// Two files or folders that were named, such as two saved lists.
import { SETTINGS_FILE } from '../../shared/files.ts';
import type { Refusal } from '../../shared/refusal.ts';
import { isBelow } from '../../workspace/code-paths.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { compare, type Diff } from './compare.ts';
import { holdsTools, pairParts, type Pair } from './pairing.ts';
import { searchesIn, searchesOf, type KeptSearch } from './searches.ts';
import { Side, type Part } from './side.ts';

export interface NamedPath {
  workspace: Workspace;
  path: string;
  /** As the user wrote it. */
  name: string;
}

/** A copy is often kept apart from its project, so a side without settings or saved searches takes the other's. */
export async function diffPaths(earlier: NamedPath, later: NamedPath, searchFile?: Document): Promise<Diff | Refusal> {
  const [old, now] = [await readApart(earlier, later), await readApart(later, earlier)];
  if (!(await separate(old, now)))
    return {
      refused: `${earlier.name} and ${later.name} belong to one package, which would be compared with itself. Give each a folder of its own, or use --base.`,
    };
  const [oldSettings, newSettings] = [old, now].map(({ documents }) => documents.find(({ isSettings }) => isSettings));
  if (newSettings && !oldSettings) old.workspace.defaultSettings = newSettings.settings;
  if (oldSettings && !newSettings) now.workspace.defaultSettings = oldSettings.settings;

  const [before, after] = [await old.parts(), await now.parts()];
  const refusal = refuseEmpty(earlier, before) ?? refuseEmpty(later, after);
  if (refusal) return refusal;
  const isLent = ({ document, gaps }: Part): boolean =>
    document.isSettings && gaps.length === 0 && !(oldSettings && newSettings);
  const pairs = pairParts(
    before.filter((part) => !isLent(part)),
    after.filter((part) => !isLent(part)),
  );
  if (searchFile && pairs.filter((pair) => holdsTools((pair.after ?? pair.before)!)).length > 1)
    return { refused: 'Saved searches are about one catalog, and these paths hold several. Name one on each side.' };
  const given = searchFile && searchesIn([searchFile]);
  return compare(pairs.map((pair) => ({ ...pair, sharedSearches: given ?? lentSearches(pair) })));
}

/** A saved list may lie in the folder that it is compared with. */
function readApart({ workspace, path }: NamedPath, other: NamedPath): Promise<Side> {
  return new Side(workspace, path).read(isBelow(path, other.path) ? other.path : undefined);
}

/** Two folders within one package each stand for their own code. False if the sides cannot be told apart. */
async function separate(old: Side, now: Side): Promise<boolean> {
  const packages = new Set(old.documents.filter(({ gathering }) => gathering).map(({ path }) => path));
  const common = now.documents.find(({ path }) => packages.has(path));
  if (!common || old.path === now.path) return true;
  const isPart = ({ workspace, path }: Side): boolean => workspace.files.isFolder(path) && isBelow(common.path, path);
  if (!isPart(old) || !isPart(now)) return false;
  await old.narrow(common.path);
  await now.narrow(common.path);
  return true;
}

function refuseEmpty({ workspace, path, name }: NamedPath, parts: readonly Part[]): Refusal | undefined {
  if (parts.some((part) => holdsTools(part) || part.gaps.length > 0)) return undefined;
  return {
    refused: `${name}: ${workspace.isExcluded(path) ? `${SETTINGS_FILE} excludes it.` : 'It holds no catalog.'}`,
  };
}

function lentSearches({ before, after }: Pair): KeptSearch[] | undefined {
  const [lent, more] = [searchesOf(before), searchesOf(after)].filter(({ length }) => length > 0);
  return before && after && !more ? lent : undefined;
}
