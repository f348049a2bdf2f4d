import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { envelopeOf } from '../model/envelope.ts';
import type { UnreadCode } from '../model/problem.ts';
import { pathMatcher, type Settings } from '../settings/settings.ts';
import { isLockFile, CODE_TOO_LARGE, MAX_CODE_LENGTH, SETTINGS_FILE } from '../shared/files.ts';
import type { Json } from '../shared/json.ts';
import { haveSameItems } from '../shared/list-diff.ts';
import { memoize, memoizeLast } from '../shared/memo.ts';
import { quote } from '../shared/prose.ts';
import type { Contents, PackageMember } from '../sources/code/contents.ts';
import type { Code } from '../sources/code/modules.ts';
import { PackageSource, type PackageHost } from '../sources/code/package-source.ts';
import { formatOf, isCode } from '../sources/formats.ts';
import { parseValue } from '../sources/json/parse.ts';
import { codeOf, loadLanguagesFor } from './code-files.ts';
import { isBelow, isShipped } from './code-paths.ts';
import { Document, type Gathering } from './document.ts';
import { SOURCE_FILES, type Listing } from './file-system.ts';
import { ListedProgram } from './listed-program.ts';
import { ANY_SIGN, SIGN_OF_OUR_FILES } from './signs.ts';
import type { Surroundings } from './surroundings.ts';
import { whyUnparsed } from './unread.ts';

/** What was found on disk. */
interface Scan {
  paths: readonly string[];
  /** Those that showed a sign of tools. */
  marked: readonly string[];
  neighbours: readonly string[];
}

const NEIGHBOURS: Listing = { endings: [`${sep}package.json`], depth: 1, skipsIgnored: false };

/** The files whose tools make one catalog: those of a folder's code, or the `sources` of its settings. */
export class Package implements PackageHost, Gathering {
  readonly folder: string;
  readonly source: PackageSource;
  /** Stands for the whole, and has no text of its own. */
  readonly document: Document;
  readonly #workspace: Surroundings;
  /** Text that is being tried out, in place of the workspace's. */
  readonly #trials: ReadonlyMap<string, Document>;
  /** The texts of the manifests and configurations that imports have been resolved by. */
  readonly #facts = new Map<string, { text: string | undefined; value?: Json | undefined }>();
  readonly #contained = new Map<string, boolean>();
  #scan: Scan = { paths: [], marked: [], neighbours: [] };
  #layout = {};
  /** By their setting, as JSON. */
  #programs = new Map<string, ListedProgram>();
  readonly #contentsAt = memoizeLast((_epoch: number, _scan: Scan) => this.#readContents());

  constructor(workspace: Surroundings, folder: string, trial?: { of: Package; documents: readonly Document[] }) {
    this.#workspace = workspace;
    this.folder = folder;
    this.#trials = new Map([
      ...(trial ? trial.of.#trials : []),
      ...(trial?.documents ?? []).map((each) => [each.path, each] as const),
    ]);
    if (trial) [this.#scan, this.#layout] = [trial.of.#scan, trial.of.#layout];
    if (trial) this.#followPrograms(trial.of.#programs);
    this.source = new PackageSource(this, trial?.of.source);
    this.document = new Document(workspace, folder, '', this);
  }

  get contents(): Contents {
    return this.#contentsAt(this.#workspace.epoch, this.#scan);
  }

  get hasSources(): boolean {
    return this.#sources !== undefined;
  }

  get programs(): ListedProgram[] {
    this.#followPrograms();
    return [...this.#programs.values()];
  }

  get neighbours(): readonly string[] {
    return this.#scan.neighbours;
  }

  /** Looks for the files that show a sign of tools. Between scans, only those and the open ones are looked at. */
  async scan(): Promise<void> {
    const workspace = this.#workspace;
    if (!isAbsolute(this.folder)) return;
    for (const program of this.programs) await program.scan();
    const hasFiles = this.#sources?.globs.length !== 0;
    const paths = hasFiles ? await workspace.list(this.folder, { ...SOURCE_FILES, skipsIgnored: !this.#sources }) : [];
    const marked: Document[] = [];
    const signFor = (path: string): RegExp => (isCode(formatOf(path)) ? formatOf(path).mark : ANY_SIGN);
    for await (const document of workspace.loadEach(
      paths.filter((path) => this.#admits(path)),
      signFor,
    ))
      marked.push(document);
    await loadLanguagesFor(marked);
    const hasManifest = marked.length > 0 && workspace.load(join(this.folder, 'package.json')) !== undefined;
    const manifests = hasManifest ? await workspace.list(dirname(this.folder), NEIGHBOURS) : [];
    if (!haveSameItems(paths, this.#scan.paths)) this.#layout = {};
    this.#contained.clear();
    this.#scan = { paths, marked: marked.map(({ path }) => path), neighbours: manifests.map((path) => dirname(path)) };
  }

  contains(path: string): boolean {
    if (!this.#contained.has(path))
      this.#contained.set(
        path,
        path === this.folder ||
          (isBelow(this.folder, path) && !isBelow(this.folder, this.#workspace.packageFolderOf(path))),
      );
    return this.#contained.get(path)!;
  }

  /** A data file that has a request or searches of its own is checked by itself, and only lends its tools. */
  isHomeOf(document: Document): boolean {
    const { path, format } = document;
    if (isCode(format) || document.isSettings) return true;
    const isSelfContained = (): boolean =>
      document.searchList.written !== undefined ||
      document.lists.some((list) => envelopeOf(list, document.source.outer.value));
    return this.lists(path) && !isSelfContained();
  }

  /** Whether a data file is among its `sources`. */
  lists(path: string): boolean {
    return this.contents.data.some((member) => member.path === path);
  }

  fileAt(path: string): Document | undefined {
    return this.#trials.get(path) ?? this.#workspace.load(path);
  }

  with(documents: readonly Document[]): Document {
    return new Package(this.#workspace, this.folder, { of: this, documents }).document;
  }

  readonly codeAt = (path: string): Code | undefined => {
    const document = this.fileAt(path);
    return document && codeOf(document);
  };

  textAt(path: string): string | undefined {
    if (!this.#facts.has(path)) this.#facts.set(path, { text: this.fileAt(path)?.buffer.text });
    return this.#facts.get(path)!.text;
  }

  readonly jsonAt = (path: string): Json | undefined => {
    const text = this.textAt(path);
    const fact = this.#facts.get(path)!;
    if (!('value' in fact)) fact.value = text === undefined ? undefined : parseValue(text);
    return fact.value;
  };

  get #sources(): Settings['sources'] {
    const settings = join(this.folder, SETTINGS_FILE);
    return isAbsolute(settings) && this.#workspace.load(settings)
      ? this.#workspace.settingsFor(settings).sources
      : undefined;
  }

  /** A trial starts from the programs of the `original`. */
  #followPrograms(original?: ReadonlyMap<string, ListedProgram>): void {
    this.#programs = new Map(
      this.#sources?.programs.map((setting) => {
        const key = JSON.stringify(setting);
        return [key, this.#programs.get(key) ?? new ListedProgram(this.#workspace, this, setting, original?.get(key))];
      }),
    );
  }

  #relative(path: string): string {
    return relative(this.folder, path).replaceAll(sep, '/');
  }

  #admits(path: string): boolean {
    if (path === this.folder) return true;
    const sources = this.#sources;
    const isWanted = sources
      ? sources.globs.includes(this.#relative(path)) ||
        (sources.includes(this.#relative(path)) && (!isCode(formatOf(path)) || isShipped(this.folder, path)))
      : isCode(formatOf(path)) && isShipped(this.folder, path) && this.contains(path);
    return isWanted && !isLockFile(path) && !this.#workspace.isExcluded(path);
  }

  #readContents(): Contents {
    if ([...this.#facts].some(([path, { text }]) => this.fileAt(path)?.buffer.text !== text)) {
      this.#facts.clear();
      this.#layout = {};
    }
    const { paths, marked } = this.#scan;
    const isListed = (path: string): boolean =>
      path === this.folder || (isBelow(this.folder, path) && setOf(paths).has(path) && this.#admits(path));
    const open = this.#workspace.openDocuments.map(({ path }) => path).filter(isListed);
    const code: string[] = [];
    const data: PackageMember[] = [];
    const unread = this.#unmatchedSources(this.#sources, paths);
    for (const path of new Set([...marked, ...open].sort())) {
      const document = this.fileAt(path);
      if (!document || (!document.isMarked && !document.unreadable)) continue;
      const reason = whyUnread(document);
      if (reason) unread.push({ place: { file: path, start: 0, end: 1 }, reason });
      if (!isCode(document.format)) data.push({ path, source: document.source, lists: document.lists });
      else if (!reason) code.push(path);
    }
    const listed = this.programs.map((program) => program.read(this.#layout));
    return {
      code,
      data: data.filter(({ lists }) => lists.length > 0),
      programs: listed.map(({ member }) => member),
      unread: [...unread, ...listed.flatMap((each) => each.unread)],
      layout: this.#layout,
    };
  }

  #unmatchedSources(sources: Settings['sources'], paths: readonly string[]): UnreadCode[] {
    return (sources ? this.#unmatchedGlobs(sources, paths) : []).map((glob) => {
      const settings = this.fileAt(join(this.folder, SETTINGS_FILE))!;
      const span = settings.source.locate({ path: ['sources'], anchor: 'key' });
      return {
        place: { ...span, file: settings.path },
        reason: `The source ${quote(glob)} matches no file that Toolwright can read.`,
      };
    });
  }

  readonly #unmatchedGlobs = memoizeLast((sources: NonNullable<Settings['sources']>, paths: readonly string[]) => {
    const names = paths.map((path) => this.#relative(path));
    return sources.globs.filter((glob) => !glob.startsWith('!') && !names.some(pathMatcher([glob])));
  });
}

const setOf = memoize((paths: readonly string[]) => new Set(paths));

function whyUnread(document: Document): string | undefined {
  const { unreadable, buffer, format } = document;
  if (isCode(format)) return unreadable ?? (buffer.length > MAX_CODE_LENGTH ? CODE_TOO_LARGE : undefined);
  return (
    unreadable ??
    (document.lists.length === 0 && SIGN_OF_OUR_FILES.test(buffer.text) ? whyUnparsed(document) : undefined)
  );
}
