import {
  applyAllFixes,
  applySafeFixes,
  Document,
  listTools,
  namesPrograms,
  readStored,
  realPathOf,
  renameEntries,
  renameIn,
  renamesAskedFor,
  searchFilesOf,
  type FileEdit,
  type Fixed,
  type Workspace,
} from '../../../server/src/analysis.ts';
import { encode, exactText } from '../../../server/src/shared/encoding.ts';
import { listOf, plural } from '../../../server/src/shared/prose.ts';
import { toInput, type Input } from './inputs.ts';
import { STANDARD_INPUT_PATH } from './read.ts';
import { fail, note, orThrow, writeOutput } from './terminal.ts';
import { writeEdits } from './write.ts';

type Grade = 'safe' | 'all';

/** Returns the inputs as they are afterwards. A file that cannot be written is reported, and the others go on. */
export async function fixInputs(workspace: Workspace, inputs: readonly Input[], grade: Grade): Promise<Input[]> {
  // A rename writes to other files too, so each is taken as it is when its turn comes.
  const current = ({ name, document: { path } }: Input): Input => ({
    name,
    document: workspace.load(path)!,
  });

  const met = new Set<string>();
  const packages = Map.groupBy(
    inputs.filter(({ document }) => document.home.gathering && (!document.isSettings || namesPrograms(document))),
    ({ document }) => document.home,
  );
  const inPackages = new Set([...packages.values()].flat().filter(({ document }) => !document.isSettings));
  // The settings decide what is fixed in the others.
  for (const input of inputs
    .filter((each) => !inPackages.has(each))
    .toSorted((a, b) => Number(b.document.isSettings) - Number(a.document.isSettings))) {
    try {
      const { path } = input.document;
      // Through a link, the file may have been fixed already.
      if (met.has(realPathOf(path))) workspace.open(new Document(workspace, path, readStored(path)));
      met.add(realPathOf(path));
      await fix(workspace, current(input), grade);
      if (grade === 'all') await rename(workspace, current(input));
      if (path === STANDARD_INPUT_PATH) printFixed(current(input));
    } catch (error) {
      fail((error as Error).message);
    }
  }
  for (const [home, files] of packages)
    await fixPackage(workspace, home, files, grade).catch((error: Error) => fail(error.message));
  return inputs.map(current).filter(({ document: { path } }) => !workspace.isExcluded(path));
}

/** All of its named files at once, since each version of a package is checked as a whole. */
async function fixPackage(workspace: Workspace, home: Document, files: readonly Input[], grade: Grade): Promise<void> {
  const ofPrograms = files
    .filter(({ document }) => namesPrograms(document))
    .flatMap(({ document }) => listTools(document));
  const paths = new Set([...files.map(({ document }) => document), ...ofPrograms].map(({ path }) => path));
  const write = (edits: FileEdit[], done: string): void => {
    writeEdits(workspace, edits);
    const names = edits.map(({ document }) => toInput(document).name);
    note(`${listOf(names.slice(0, 5), names.length)}: ${done}.`);
  };
  const { fileEdits, applied } = await applyFixes(workspace, home, grade, paths);
  if (applied.length > 0) write(fileEdits, `applied ${plural(applied.length, 'fix', 'fixes')}`);
  const renames = grade === 'all' ? renamesAskedFor(workspace, home, paths) : undefined;
  if (renames?.size)
    write(orThrow(await renameEntries(workspace, home, renames)), `renamed ${plural(renames.size, 'tool')}`);
  if (ofPrograms.length === 0 || (applied.length === 0 && !renames?.size)) return;
  // What its programs listed is out of date.
  workspace.outputs.forget();
  workspace.packages.outdate();
  await workspace.packages.open(home.path);
}

async function applyFixes(
  workspace: Workspace,
  document: Document,
  grade: Grade,
  paths?: ReadonlySet<string>,
): Promise<Fixed> {
  if (grade === 'safe') return applySafeFixes(workspace, document, paths);
  return applyAllFixes(
    workspace,
    document,
    paths,
    document.role === 'catalog' ? await searchFilesOf(workspace, document) : [],
  );
}

async function fix(workspace: Workspace, { name, document }: Input, grade: Grade): Promise<void> {
  const { result, applied } = await applyFixes(workspace, document, grade);
  writeEdits(workspace, [{ document: result, edits: [] }]);
  if (applied.length > 0) note(`${name}: applied ${plural(applied.length, 'fix', 'fixes')}.`);
}

async function rename(workspace: Workspace, { name, document }: Input): Promise<void> {
  const renames = renamesAskedFor(workspace, document);
  if (renames.size === 0) return;
  // The text on standard input is no file, so no other file can be about it.
  const edits =
    document.path === STANDARD_INPUT_PATH
      ? orThrow(renameIn(document, document, renames))
      : orThrow(await renameEntries(workspace, document.home, renames));
  writeEdits(workspace, edits);
  const others = edits.filter((edit) => edit.document !== document).map((edit) => toInput(edit.document).name);
  note(`${[name, ...others].join(', ')}: renamed ${plural(renames.size, 'tool')}.`);
}

function printFixed({ name, document }: Input): void {
  const decoded = document.decoded!;
  writeOutput(encode(exactText(decoded, name), decoded.mark));
}
