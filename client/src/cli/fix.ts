import { readStored, realPathOf } from '../../../server/src/analysis/disk.ts';
import { Document } from '../../../server/src/analysis/document.ts';
import { fixAll } from '../../../server/src/analysis/fix-all.ts';
import { renamesAskedFor } from '../../../server/src/analysis/fixes.ts';
import { RelatedFiles } from '../../../server/src/analysis/related.ts';
import { renameEntries, renameIn } from '../../../server/src/analysis/rename.ts';
import { encode, exactText } from '../../../server/src/encoding.ts';
import { plural } from '../../../server/src/prose.ts';
import { toInput, type Input } from './inputs.ts';
import { STANDARD_INPUT_PATH } from './read.ts';
import { fail, note, orThrow, writeOutput } from './terminal.ts';
import { writeEdits } from './write.ts';

type Grade = 'safe' | 'all';

/** Returns the inputs as they are afterwards. A file that cannot be written is reported, and the others go on. */
export async function fixInputs(inputs: readonly Input[], grade: Grade): Promise<Input[]> {
  // A rename writes to other files too, so each is taken as it is when its turn comes.
  const current = ({ name, document: { workspace, path } }: Input): Input => ({
    name,
    document: workspace.load(path)!,
  });
  const files = new RelatedFiles();
  const met = new Set<string>();
  // The settings decide what is fixed in the others.
  for (const input of inputs.toSorted((a, b) => Number(b.document.isSettings) - Number(a.document.isSettings))) {
    try {
      const { workspace, path } = input.document;
      // Through a link, the file may have been fixed already.
      if (met.has(realPathOf(path))) workspace.adopt(new Document(workspace, path, readStored(path)));
      met.add(realPathOf(path));
      fix(current(input), grade);
      if (grade === 'all') await rename(current(input), files);
      if (path === STANDARD_INPUT_PATH) printFixed(current(input));
    } catch (error) {
      fail((error as Error).message);
    }
  }
  return inputs.map(current).filter(({ document: { workspace, path } }) => !workspace.isExcluded(path));
}

function fix({ name, document }: Input, grade: Grade): void {
  const { result, applied } = fixAll(document, grade);
  writeEdits([{ document: result, edits: [] }]);
  if (applied.length > 0) note(`${name}: applied ${plural(applied.length, 'fix', 'fixes')}.`);
}

async function rename({ name, document }: Input, files: RelatedFiles): Promise<void> {
  const renames = renamesAskedFor(document);
  if (renames.size === 0) return;
  // The text on standard input is no file, so no other file can be about it.
  const edits =
    document.path === STANDARD_INPUT_PATH
      ? [renameIn(document, document, renames)]
      : orThrow(await renameEntries(document, renames, files));
  writeEdits(edits);
  const others = edits.filter((edit) => edit.document !== document).map((edit) => toInput(edit.document).name);
  note(`${[name, ...others].join(', ')}: renamed ${plural(renames.size, 'tool')}.`);
}

function printFixed({ name, document }: Input): void {
  const decoded = document.decoded!;
  writeOutput(encode(exactText(decoded, name), decoded.mark));
}
