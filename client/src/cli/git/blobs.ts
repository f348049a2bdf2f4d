import { MAX_FILE_BYTES } from '../../../../server/src/shared/files.ts';
import { runGit } from './git.ts';

/** The content of a file, as git stores it. */
export interface Blob {
  /** The folder of the repository or the submodule that has it. */
  repository: string;
  id: string;
  size: number;
}

const BATCH_BYTES = 32 * 1024 * 1024;

/** Starting git costs more than reading a hundred files, so a read also brings in the blobs that are expected next. */
export class Blobs {
  readonly #read = new Map<string, Buffer | undefined>();
  readonly #expected = new Set<Blob>();

  expect(blob: Blob): void {
    if (blob.size <= MAX_FILE_BYTES && !this.#read.has(blob.id)) this.#expected.add(blob);
  }

  /** Nothing if the repository lacks it. */
  bytesOf(blob: Blob): Buffer | undefined {
    if (!this.#read.has(blob.id))
      for (const [repository, blobs] of Map.groupBy(this.#batchWith(blob), (each) => each.repository))
        this.#readFrom(repository, blobs);
    return this.#read.get(blob.id);
  }

  #batchWith(wanted: Blob): Blob[] {
    const batch = [wanted];
    let bytes = wanted.size;
    this.#expected.delete(wanted);
    for (const blob of this.#expected) {
      if ((bytes += blob.size) > BATCH_BYTES) break;
      batch.push(blob);
      this.#expected.delete(blob);
    }
    return batch;
  }

  /** Each answer is a line with the size or the word "missing", and then that many bytes and a line break. */
  #readFrom(repository: string, blobs: readonly Blob[]): void {
    const request = blobs.map(({ id }) => `${id}\n`).join('');
    const { output, complaint } = runGit(repository, ['cat-file', '--batch=%(objectsize)'], request);
    if (!output) throw new Error(`Git could not read the base: ${complaint}`);
    let offset = 0;
    for (const { id } of blobs) {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start));
      this.#read.set(id, Number.isNaN(size) ? undefined : output.subarray(start, start + size));
      offset = Number.isNaN(size) ? start : start + size + 1;
    }
  }
}
