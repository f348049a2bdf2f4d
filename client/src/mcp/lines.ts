import { MAX_FILE_BYTES } from '../../../server/src/shared/files.ts';

/** Cuts arriving text into lines, each with its end. Node's `readline` has no limit, and also cuts at U+2028. */
export class Lines {
  unfinished = '';

  add(text: string): string[] {
    const lines = text.split(/(?<=[\r\n])/);
    lines[0] = this.unfinished + lines[0]!;
    this.unfinished = /[\r\n]$/.test(text) ? '' : lines.pop()!;
    if (this.unfinished.length <= MAX_FILE_BYTES) return lines;
    this.unfinished = '';
    throw new Error('It sent a message that is too large to read.');
  }
}
