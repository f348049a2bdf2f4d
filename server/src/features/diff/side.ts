// One of the two versions that are compared.
import { join, relative } from 'node:path';
import { isCode } from '../../sources/formats.ts';
import { isWithin } from '../../workspace/code-paths.ts';
import type { Document } from '../../workspace/document.ts';
import { namesPrograms, prepare } from '../../workspace/folders.ts';
import { searchFilesOfEach } from '../../workspace/related.ts';
import { whyIncomplete, whyUnparsed } from '../../workspace/unread.ts';
import { OUR_FILES, walkFolder, type Met } from '../../workspace/walk.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { whyNoTests } from '../tests/suites.ts';
import { describeSettingsProblem, findSettingsProblem } from '../writing/settings-problem.ts';
import { openIfSavedList } from './saved-list.ts';

/** Why something could not be read or checked. */
export interface Gap {
  document: Document;
  reason: string;
}

/** What is compared as one: a catalog with its saved searches, or a file that holds no tools, such as the settings. */
export interface Part {
  workspace: Workspace;
  document: Document;
  /** Its path from the file or folder that was named. */
  key: string;
  searchFiles: readonly Document[];
  /** With any, it is not compared: what could not be read would seem to be removed, fixed or new. */
  gaps: Gap[];
}

const HAS_PROGRAM =
  'A program lists its tools, and diff starts none. Save "toolwright list --run --format json" on each version, and compare the two files.';

export class Side {
  readonly workspace: Workspace;
  /** The file or folder that was named. It need not exist. */
  readonly path: string;
  readonly #met = new Map<string, Met>();

  constructor(workspace: Workspace, path: string) {
    this.workspace = workspace;
    this.path = path;
  }

  /** The catalogs and other files of ours that it has so far. */
  get documents(): Document[] {
    return Array.from(this.#met.values(), ({ document }) => document);
  }

  /** Takes in what `toolwright check` would cover, apart from a path that is to be left out. */
  async read(leftOut?: string): Promise<this> {
    const { workspace, path } = this;
    if (!workspace.files.isFolder(path)) return this.add(path);
    workspace.packages.named.add(path);
    for (const met of await walkFolder(workspace, path, OUR_FILES))
      if (!met.isRecording && !(leftOut && isWithin(leftOut, met.document.path))) await this.#take(met);
    return this;
  }

  /** Takes in a file or a package, if it is there. One that was ours and no longer parses must not pass for deleted. */
  async add(path: string): Promise<this> {
    const { workspace } = this;
    if (this.#met.has(path) || workspace.isExcluded(path)) return this;
    if (workspace.files.isFolder(path))
      return workspace.packageFolderOf(join(path, 'package')) === path ? this.#addPackage(path) : this;
    const document = workspace.load(path);
    if (!document) return this;
    await prepare(workspace, document);
    if (isCode(document.format)) return this.#addPackage(workspace.packageFolderOf(path));
    const problem = document.refusal ?? (document.role === 'other' ? whyUnparsed(document) : undefined);
    if (document.role !== 'other' || problem) await this.#take({ document, problem });
    return this;
  }

  /** Has its folder stand for its own code, in place of a package that reaches further. */
  async narrow(packageFolder: string): Promise<void> {
    this.#met.delete(packageFolder);
    await this.#addPackage(this.path);
  }

  async parts(): Promise<Part[]> {
    const { workspace } = this;
    const catalogs = this.documents.filter(({ role }) => role === 'catalog');
    const searchFiles = await searchFilesOfEach(workspace, catalogs);
    const attached = new Set([...searchFiles.values()].flat().map(({ path }) => workspace.files.realPathOf(path)));
    return [...this.#met.values()]
      .filter(({ document }) => !attached.has(workspace.files.realPathOf(document.path)))
      .map(({ document, problem }) => {
        const files = searchFiles.get(document) ?? [];
        const gaps = problem ? [{ document, reason: problem }] : findGaps(workspace, document, files);
        return { workspace, document, key: relative(this.path, document.path), searchFiles: files, gaps };
      });
  }

  async #addPackage(folder: string): Promise<this> {
    const { document } = await this.workspace.packages.open(folder);
    if (document.role === 'catalog' || whyIncomplete(document)) await this.#take({ document });
    return this;
  }

  /** A file stands for its package, and brings in its settings and the catalog that its searches name. */
  async #take({ document: found, problem }: Met): Promise<void> {
    const { workspace } = this;
    if (!found.gathering) await prepare(workspace, found);
    if (this.#met.has(found.home.path)) return;
    const document = openIfSavedList(workspace, found.home);
    this.#met.set(document.path, { document, problem: document.gathering ? undefined : problem });
    const settings = workspace.settingsDocumentFor(document.settingsPath);
    if (settings && !this.#met.has(settings.path)) this.#met.set(settings.path, { document: settings });
    const named = document.role === 'searches' ? workspace.catalogOf(document) : undefined;
    if (named) await this.#take({ document: named });
  }
}

function findGaps(workspace: Workspace, document: Document, searchFiles: readonly Document[]): Gap[] {
  const settings = document.gathering && workspace.settingsDocumentFor(document.settingsPath);
  if (settings && namesPrograms(settings)) return [{ document, reason: HAS_PROGRAM }];
  const ofSettings = findSettingsProblem(workspace, document);
  const reason = document.isSettings
    ? whySettingsAreUnread(document)
    : ofSettings
      ? describeSettingsProblem(ofSettings)
      : whyIncomplete(document);
  if (reason) return [{ document, reason }];
  const inItself = !document.gathering && document.searchList.written !== undefined ? [document] : [];
  return [...inItself, ...searchFiles].flatMap((file) => {
    const ofSearches = whyNoTests(workspace, file);
    return ofSearches ? { document: file, reason: ofSearches } : [];
  });
}

function whySettingsAreUnread(settings: Document): string | undefined {
  return settings.isBlank ? undefined : whyUnparsed(settings);
}
