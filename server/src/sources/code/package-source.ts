import type { CatalogEdit } from '../../model/catalog-edit.ts';
import type { Entry } from '../../model/entry.ts';
import type { CatalogParts } from '../../model/grouping.ts';
import { pathAsWritten, type Problems, type Spot } from '../../model/problem.ts';
import { entriesOf, type ToolList } from '../../model/tool-list.ts';
import { startsWith, type Path } from '../../shared/json.ts';
import { haveSameItems } from '../../shared/list-diff.ts';
import { memoize } from '../../shared/memo.ts';
import { unlessObstructed, type Refusal } from '../../shared/refusal.ts';
import type { Place } from '../../shared/span.ts';
import type { TextEdit } from '../../text/edits.ts';
import type { Outer, Source } from '../source.ts';
import { catalogsOf, outerOf } from './catalogs.ts';
import { holdersOf, listsOf, membersOf, type Contents, type PackageMember } from './contents.ts';
import { toCodeEdits } from './edit/to-text-edits.ts';
import { Modules, type Module } from './modules.ts';
import { PackageReading, placeOf, type ReadingHost } from './package-reading.ts';
import type { Node } from './syntax.ts';
import { nodeAt } from './tools/origins.ts';

export interface PackageHost extends ReadingHost {
  /** The same object until a file may have changed. */
  readonly contents: Contents;
}

interface Version {
  contents: Contents;
  members: readonly Module[];
  reading: PackageReading;
  catalogs: CatalogParts[];
  lists: ToolList[];
  outer: Outer;
}

/** The tools of many files. Each place and each edit that it gives names its file. */
export class PackageSource implements Source {
  readonly excess = undefined;
  readonly sharesText = true;
  readonly problems: Problems = {
    syntaxErrors: () => [],
    duplicateKeys: () => [],
    unreadTools: () => [],
    unreadCode: () => [...this.#current.contents.unread, ...this.#current.reading.unread],
    instabilities: () => this.#current.contents.programs.flatMap(({ instabilities }) => instabilities),
    instructions: () =>
      [this.#current.reading, ...this.#current.contents.programs].flatMap(({ instructions }) => instructions),
    strayFlags: () => this.#current.reading.strayFlags,
  };
  readonly #host: PackageHost;
  #modules: Modules;
  #version: Version | undefined;
  readonly #pathsIn = memoize(
    (lists: readonly ToolList[]) =>
      new Map(lists.flatMap(({ path, entries }) => entries.map((entry, index) => [entry, [...path, index]] as const))),
  );

  /** With the source of an `earlier` version, only the files that differ are evaluated. */
  constructor(host: PackageHost, earlier?: PackageSource) {
    this.#host = host;
    this.#modules = new Modules(host, earlier && earlier.#modules);
    this.#version = earlier && earlier.#version;
  }

  get lists(): readonly ToolList[] {
    return this.#current.lists;
  }

  get catalogs(): readonly CatalogParts[] {
    return this.#current.catalogs;
  }

  get outer(): Outer {
    return this.#current.outer;
  }

  entriesIn(path: string): readonly Entry[] {
    const { reading, contents } = this.#current;
    const listed = contents.programs.flatMap((program) => program.entriesIn(path));
    const defined = reading.entriesIn(path);
    return listed.length === 0
      ? defined
      : [...defined, ...listed].sort((a, b) => this.extentOf(a).start - this.extentOf(b).start);
  }

  /** The tools that its programs have listed. */
  get listed(): readonly Entry[] {
    return entriesOf(this.#current.contents.programs.flatMap(({ lists }) => lists));
  }

  /** The files that define its tools or send them, that lend them, or that could not be read. */
  get files(): string[] {
    const { reading, contents, lists } = this.#current;
    const defining = entriesOf(lists).flatMap((entry) => reading.definitionOf(entry)?.extent ?? []);
    const nodes = [...defining, ...reading.requests.map(({ body }) => body.at)].filter(reading.isOurs);
    const unread = this.problems.unreadCode!().map(({ place }) => place.file!);
    const instructing = reading.instructions.map(({ span }) => span!.file!);
    return [
      ...new Set([
        ...nodes.map(({ file }) => file.path),
        ...membersOf(contents).map(({ path }) => path),
        ...unread,
        ...instructing,
      ]),
    ];
  }

  /** Whether a finding can stand in a code file. */
  involves(path: string): boolean {
    if (this.entriesIn(path).length > 0 || this.files.includes(path)) return true;
    if (this.#current.contents.programs.some((program) => program.involves(path))) return true;
    return this.#host.contains(path) && this.#current.reading.entriesTouching(path).length > 0;
  }

  repair(): void {}

  locate(spot: Spot): Place {
    const { reading } = this.#current;
    const { entry, path, anchor } = spot;
    if (!entry) {
      const request = path[0] === 'requests' ? reading.requests[Number(path[1])] : undefined;
      if (request) return placeOf(nodeAt(request.body, path.slice(2), anchor, reading.isOurs) ?? request.body.at);
      // A list that no request sends is written nowhere, so its first tool stands for it.
      const lists = this.lists.filter(({ entries }) => entries.length > 0);
      const { entries } = lists.find((list) => startsWith(path, list.path)) ?? lists[0]!;
      return this.locate({ entry: entries[0]!, path: ['name'] });
    }
    const definition = reading.definitionOf(entry);
    if (!definition) return this.#inMember(entry, (source) => source.locate(spot));
    const { tool } = definition.sighting;
    const named = (key: string): Node | undefined => nodeAt(tool, [key], undefined, reading.isOurs);
    return placeOf(
      nodeAt(tool, pathAsWritten(spot), anchor, reading.isOurs) ?? named('name') ?? named('type') ?? definition.extent,
    );
  }

  extentOf(entry: Entry): Place {
    const definition = this.#current.reading.definitionOf(entry);
    return definition ? placeOf(definition.extent) : this.#inMember(entry, (source) => source.extentOf(entry));
  }

  pathOf(entry: Entry): Path {
    return this.#memberHolding(entry)?.source.pathOf(entry) ?? this.#pathsIn(this.lists).get(entry)!;
  }

  edit(edits: readonly CatalogEdit[]): TextEdit[] | Refusal {
    const { reading, contents } = this.#current;
    const homeOf = (edit: CatalogEdit): PackageMember | undefined => {
      if ('add' in edit) return membersOf(contents).find(({ lists }) => lists.includes(edit.list));
      return 'file' in edit ? undefined : this.#memberHolding('move' in edit ? edit.from : edit.entry);
    };
    if (edits.some((edit) => 'move' in edit && homeOf(edit) !== this.#memberHolding(edit.to)))
      return { refused: 'A breakpoint cannot be moved out of or into a data file of several. Move it by hand.' };
    const made = unlessObstructed(() =>
      toCodeEdits(
        reading,
        edits.filter((edit) => !homeOf(edit)),
      ),
    );
    for (const member of new Set(edits.flatMap((edit) => homeOf(edit) ?? []))) {
      const more = member.source.edit(edits.filter((edit) => homeOf(edit) === member));
      if ('refused' in more) return more;
      if (!('refused' in made)) for (const edit of more) made.push({ file: member.path, ...edit });
    }
    return made;
  }

  #memberHolding(entry: Entry): PackageMember | undefined {
    return holdersOf(this.#current.contents).get(entry);
  }

  #inMember(entry: Entry, find: (source: PackageMember['source']) => Place): Place {
    const { source, path } = this.#memberHolding(entry)!;
    return { file: path, ...find(source) };
  }

  get #current(): Version {
    const { contents } = this.#host;
    const earlier = this.#version;
    if (earlier?.contents === contents) return earlier;
    if (earlier && earlier.contents.layout !== contents.layout) this.#modules = new Modules(this.#host);
    this.#modules.refresh();
    const members = contents.code.flatMap((path) => this.#modules.finished(path) ?? []);

    const isUnchanged =
      earlier !== undefined &&
      haveSameItems(members, earlier.members) &&
      haveSameItems(listsOf(contents), listsOf(earlier.contents)) &&
      JSON.stringify(contents.unread) === JSON.stringify(earlier.contents.unread);
    if (isUnchanged) return (this.#version = { ...earlier, contents });
    const reading = new PackageReading(this.#host, members, this.#modules.all, earlier?.reading);
    const catalogs = catalogsOf(reading, contents);
    const lists = catalogs.flatMap((parts) => parts.lists);
    return (this.#version = { contents, members, reading, catalogs, lists, outer: outerOf(reading) });
  }
}
