// One file or folder, as it was and as it is.
import type { Refusal } from '../../shared/refusal.ts';
import { SOURCE_FILES } from '../../workspace/file-system.ts';
import { OUR_FILES, walkFiles } from '../../workspace/walk.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { compare, type Diff } from './compare.ts';
import { holdsTools, pairParts } from './pairing.ts';
import { Side, type Part } from './side.ts';

/** Each version has its own settings and saved searches. */
export async function diffVersions(earlier: Workspace, later: Workspace, path: string): Promise<Diff | Refusal> {
  const [old, now] = [await new Side(earlier, path).read(), await new Side(later, path).read()];
  // A new file may have joined a package that was there, and a file may be too broken to show any sign of tools.
  await addCounterparts(now, old);
  await addCounterparts(old, now);
  const [before, after] = [await old.parts(), await now.parts()];
  if (![...before, ...after].some((part) => holdsTools(part) || part.gaps.length > 0))
    return { refused: 'It holds no catalog, and held none at the base.' };

  const keys = new Set(before.map(({ key }) => key));
  const mayBeRenamed = after.some((part) => holdsTools(part) && !keys.has(part.key));
  const elsewhere = mayBeRenamed ? await findVanished(earlier, later, path) : [];
  return compare(
    pairParts(
      before,
      after,
      elsewhere.filter(({ key }) => !keys.has(key)),
    ),
  );
}

async function addCounterparts(from: Side, to: Side): Promise<void> {
  for (const { document, searchFiles } of await from.parts())
    for (const { path } of [document, ...searchFiles]) await to.add(path);
}

/** The catalogs anywhere in the project that are no longer where they were. */
async function findVanished(earlier: Workspace, later: Workspace, path: string): Promise<Part[]> {
  const [old, now] = [new Side(earlier, path), new Side(later, path)];
  for (const root of earlier.roots.filter((each) => each !== path)) {
    const vanished = (await earlier.list(root, SOURCE_FILES)).filter((file) => !later.exists(file));
    for (const { document } of await walkFiles(earlier, root, vanished, OUR_FILES)) await old.add(document.path);
  }
  await addCounterparts(old, now);
  const remaining = new Set((await now.parts()).filter(holdsTools).map(({ key }) => key));
  return (await old.parts()).filter(({ key }) => !remaining.has(key));
}
