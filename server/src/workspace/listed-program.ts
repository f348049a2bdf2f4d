import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import type { UnreadCode } from '../model/problem.ts';
import type { ProgramSetting } from '../settings/settings.ts';
import { isOwnFile, MAX_CODE_LENGTH, SETTINGS_FILE } from '../shared/files.ts';
import { haveSameItems } from '../shared/list-diff.ts';
import { memoizeLast } from '../shared/memo.ts';
import type { Program, ProgramOutput, ProgramState } from '../shared/programs.ts';
import { quote } from '../shared/prose.ts';
import type { Refusal } from '../shared/refusal.ts';
import type { Place } from '../shared/span.ts';
import type { Contents } from '../sources/code/contents.ts';
import type { CodeHost } from '../sources/code/modules.ts';
import { PackageSource } from '../sources/code/package-source.ts';
import { isCode } from '../sources/formats.ts';
import { toListing, type Listing } from '../sources/program/listing.ts';
import { ProgramSource } from '../sources/program/program-source.ts';
import type { TextFile } from '../sources/program/text-places.ts';
import { loadLanguagesFor } from './code-files.ts';
import { isShipped, isWithin } from './code-paths.ts';
import type { Document } from './document.ts';
import { readOutput } from './program-output.ts';
import type { Surroundings } from './surroundings.ts';

/** What a program needs of its package. */
export interface ProgramHome extends CodeHost {
  fileAt: (path: string) => Document | undefined;
}

const NOT_RUN = `This program has not been run, so its tools are not checked. Pass --run, or in VS Code run "Toolwright: List Tools from Programs".`;
/** A binary file has control characters early on. So may UTF-16, whose mark is two bytes that are no UTF-8. */
const SIGN_OF_TEXT = new RegExp(
  String.raw`^(?=\ufffd{2}(?!\ufffd{2})|(?![^]{0,2000}[\x01-\x08\x0e-\x19]))(?![^]{${MAX_CODE_LENGTH}})`,
);
const NO_LISTING: Listing = { entries: [], ownNames: new Map(), instabilities: [] };

const versions = new WeakMap<Document, TextFile>();

/** One program of a package's sources, with its latest output and its code. */
export class ListedProgram {
  readonly program: Program;
  readonly #workspace: Surroundings;
  readonly #home: ProgramHome;
  readonly #setting: ProgramSetting;
  readonly #code: string | undefined;
  readonly #reader: PackageSource;
  #paths: readonly string[] = [];
  #ofReader: Contents = { code: [], data: [], programs: [], unread: [], layout: {} };
  #latest: { inputs: unknown[]; source: ProgramSource } | undefined;
  readonly #listingOf = memoizeLast((output: ProgramOutput | undefined) => this.#read(output));

  /** An `earlier` one is the same program before edits that are being tried out. */
  constructor(workspace: Surroundings, home: ProgramHome, setting: ProgramSetting, earlier?: ListedProgram) {
    const { folder, codeAt, jsonAt } = home;
    const code = setting.code === undefined ? undefined : resolve(folder, setting.code);
    this.program = { folder, kind: setting.kind, command: setting.command };
    this.#workspace = workspace;
    this.#home = home;
    this.#setting = setting;
    this.#code = code;
    if (earlier) [this.#paths, this.#listingOf] = [earlier.#paths, earlier.#listingOf];
    const contents = (): Contents => this.#ofReader;
    this.#reader = new PackageSource(
      {
        folder,
        codeAt,
        textAt: (path) => home.textAt(path),
        jsonAt,
        neighbours: [],
        contains: (path) => code !== undefined && isWithin(code, path),
        get contents() {
          return contents();
        },
      },
      earlier && earlier.#reader,
    );
  }

  get state(): ProgramState {
    const stamps = this.#paths.map((path) => `${path} ${this.#workspace.files.stampOf(path)}`);
    return { ...this.program, code: this.#code, codeVersion: createHash('sha256').update(stamps.join()).digest('hex') };
  }

  /** Lists its code, and has it run if the workspace can do that. */
  async scan(): Promise<void> {
    const { outputs } = this.#workspace;
    await outputs.request(this.program);
    this.#paths = this.#code === undefined ? [] : await this.#filesOf(this.#code);
    if (outputs.of(this.program)) await loadLanguagesFor(this.#documents().filter(definesTools));
  }

  async #filesOf(code: string): Promise<string[]> {
    const workspace = this.#workspace;
    if (!workspace.files.isFolder(code)) return [code];
    const list = (skipsIgnored: boolean): Promise<string[]> => workspace.list(code, { endings: [''], skipsIgnored });
    // A folder that is ignored as a whole, as an installed package is, was named on purpose.
    const unignored = await list(true);
    const paths = unignored.length > 0 ? unignored : await list(false);
    return paths.filter((path) => isShipped(code, path) && !isOwnFile(path) && !workspace.isExcluded(path));
  }

  /** Its tools as they stand now, and what is wrong with it. `layout` is that of the package. */
  read(layout: object): { member: ProgramSource; unread: UnreadCode[] } {
    const { index, kind } = this.#setting;
    const settings = this.#home.fileAt(join(this.program.folder, SETTINGS_FILE))!;
    const placeOf = (key: string): Place & { file: string } => ({
      ...settings.source.locate({ path: ['sources', index, key] }),
      file: settings.path,
    });
    const read = this.#listingOf(this.#workspace.outputs.of(this.program));
    const listing = 'refused' in read ? NO_LISTING : read;
    const unread: UnreadCode[] =
      'refused' in read ? [{ place: placeOf(kind), reason: read.refused, isProgram: true }] : [];
    const { files: disk } = this.#workspace;
    if (this.#code !== undefined && !disk.isFolder(this.#code) && disk.stampOf(this.#code) === undefined)
      unread.push({ place: placeOf('code'), reason: `There is no file or folder ${quote(this.#setting.code)}.` });

    const documents = listing === NO_LISTING ? [] : this.#documents();
    const files = documents.map(versionOf);
    const inputs = [listing, layout, versionOf(settings), ...files];
    this.#ofReader = { ...this.#ofReader, code: documents.filter(definesTools).map(({ path }) => path), layout };
    if (!this.#latest || !haveSameItems(inputs, this.#latest.inputs))
      this.#latest = {
        inputs,
        source: new ProgramSource(listing, placeOf(kind), index, { reader: this.#reader, files }),
      };
    return { member: this.#latest.source, unread };
  }

  #documents(): Document[] {
    return this.#paths.flatMap((path) => (this.#workspace.load(path, SIGN_OF_TEXT) && this.#home.fileAt(path)) ?? []);
  }

  #read(output: ProgramOutput | undefined): Listing | Refusal {
    if (!output) return { refused: NOT_RUN };
    const said =
      'failure' in output ? { refused: output.failure } : readOutput(this.#workspace, this.program, output.text);
    if ('refused' in said) return { refused: `This program's tools could not be listed. ${said.refused}` };
    const text = 'text' in output ? output.repeated : undefined;
    const repeated = text === undefined ? undefined : readOutput(this.#workspace, this.program, text);
    return toListing(said, repeated && ('refused' in repeated ? { entries: [] } : repeated), this.#setting.prefix);
  }
}

function definesTools({ format, isMarked }: Document): boolean {
  return isCode(format) && isMarked;
}

/** The same object for as long as the text stays, so that its index does too. */
function versionOf(document: Document): TextFile {
  const { path, buffer } = document;
  if (versions.get(document)?.text !== buffer.text) versions.set(document, { path, text: buffer.text });
  return versions.get(document)!;
}
