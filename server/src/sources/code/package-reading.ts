import { relative } from 'node:path';
import { ANTHROPIC } from '../../model/dialect.ts';
import { MORE_KEYS, toEntry, type Entry } from '../../model/entry.ts';
import type { CatalogParts } from '../../model/grouping.ts';
import { clientNameOf } from '../../model/namespace.ts';
import type { Instructions, StrayFlag, UnreadCode } from '../../model/problem.ts';
import type { ToolList } from '../../model/tool-list.ts';
import { asString, valueAt, type JsonObject, type Path } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { unlessObstructed } from '../../shared/refusal.ts';
import type { Place } from '../../shared/span.ts';
import type { Dict } from './evaluation/values.ts';
import type { Notation } from './language.ts';
import type { CodeHost, Module } from './modules.ts';
import type { Node, SourceText } from './syntax.ts';
import { gather, type Definition } from './tools/gather.ts';
import { nodesOf } from './tools/origins.ts';
import { envelopeIn } from './tools/requests.ts';
import { serverOf, strayFlagsOf } from './tools/servers.ts';
import type { RequestSighting, Sighting } from './tools/sighting.ts';
import { toJson } from './tools/to-json.ts';
import { findUnread, isGarbled } from './unread.ts';

interface Request {
  body: Dict;
  envelope: Dict;
  value: JsonObject;
  unknown: Path[];
  path: Path;
  list: ToolList;
  mayHaveMore: boolean;
}

/** The package, as its reading needs to know it. */
export interface ReadingHost extends CodeHost {
  contains: (path: string) => boolean;
}

const writtenOf = memoize((sighting: Sighting) => {
  const { dialect } = sighting.library;
  const told = unlessObstructed(() => toJson(sighting.tool));
  if ('refused' in told) return told;
  const [server, name] = [serverOf(sighting)?.name, asString(valueAt(told.value, ['name']))];
  const clientName = server && name && clientNameOf(server, name);
  return { ...told, dialect, clientName, fingerprint: JSON.stringify([dialect.label, clientName, told]) };
});
const flagsOf = memoize(strayFlagsOf);
const envelopeOf = memoize((request: RequestSighting) => {
  const envelope = envelopeIn(request);
  const told = unlessObstructed(() => toJson(envelope));
  return { envelope, ...('refused' in told ? { value: {}, unknown: [[MORE_KEYS]] } : told) };
});
const pathsOf = memoize((sighting: Sighting) => new Set(Array.from(nodesOf(sighting), ({ file }) => file.path)));

/** The tools in one version of a package's code. */
export class PackageReading {
  readonly requests: Request[];
  /** The tools that no request sends, and after them their repeated names. */
  readonly loose: ToolList[];
  readonly alternatives: CatalogParts[];
  readonly unread: UnreadCode[] = [];
  readonly files: SourceText[];
  readonly #host: ReadingHost;
  readonly #definitions = new Map<Entry, Definition>();
  readonly #byFingerprint = new Map<string, Entry[]>();
  #byFile: Map<string, Entry[]> | undefined;
  #byTouchedFile: Map<string, Entry[]> | undefined;

  /** An entry that comes out as it did in an `earlier` reading keeps its identity. */
  constructor(host: ReadingHost, members: readonly Module[], all: readonly Module[], earlier?: PackageReading) {
    this.#host = host;
    this.files = all.map(({ file }) => file);
    const gathered = gather(
      members.flatMap(({ watch }) => watch.sightings),
      members.flatMap(({ watch }) => watch.requests),
      this.isOurs,
    );
    const toList = (definitions: readonly Definition[], ...path: Path): ToolList => ({
      path: [...path, 'tools'],
      layout: 'array',
      dialect: undefined,
      entries: definitions.flatMap((definition) => this.#entryFor(definition, earlier) ?? []),
    });
    this.requests = gathered.requests.map(({ request, tools }, index) => {
      const path = ['requests', index];
      return { ...request, ...envelopeOf(request), path, list: toList(tools, ...path) };
    });
    this.loose = [
      toList(gathered.first.sort(byPlace)),
      ...gathered.repeats.map((each, index) => toList([each], 'repeats', index)),
    ];
    this.alternatives = gathered.alternatives.map((definitions, index) => ({
      lists: [toList(definitions, 'alternatives', index)],
      envelope: undefined,
      isCutOff: false,
      gathering: { mayHaveMore: true },
    }));
    // A module that is only imported counts too, since it may hold a tool's text.
    for (const module of all.filter(({ file }) => host.contains(file.path))) {
      const unread = findUnread(module, () => this.#partsIn(module.file));
      if (unread) this.unread.push(unread);
    }
  }

  readonly isOurs = ({ file }: Node): boolean => this.#host.contains(file.path);

  get instructions(): Instructions[] {
    const byHolder = new Map(Array.from(this.#definitions.values(), ({ sighting }) => [sighting.holder, sighting]));
    return [...byHolder.values()].flatMap((sighting) => {
      const { text, at } = serverOf(sighting)?.instructions ?? {};
      return text !== undefined && at && this.isOurs(at) ? { text, path: [], span: placeOf(at) } : [];
    });
  }

  get strayFlags(): StrayFlag[] {
    return [...this.#definitions].flatMap(([entry, { sighting }]) =>
      flagsOf(sighting).map(({ at, ...flag }) => ({ ...flag, entry, span: placeOf(at) })),
    );
  }

  definitionOf(entry: Entry): Definition | undefined {
    return this.#definitions.get(entry);
  }

  /** Those that are defined in a file, in the order of its text. */
  entriesIn(path: string): readonly Entry[] {
    const extentOf = (entry: Entry): Node => this.#definitions.get(entry)!.extent;
    this.#byFile ??= Map.groupBy([...this.#definitions.keys()], (entry) => extentOf(entry).file.path);
    return this.#byFile.get(path)?.sort((a, b) => extentOf(a).start - extentOf(b).start) ?? [];
  }

  /** Those that have any part in a file. */
  entriesTouching(path: string): readonly Entry[] {
    if (!this.#byTouchedFile) {
      const byFile = (this.#byTouchedFile = new Map<string, Entry[]>());
      for (const [entry, { sighting, extent }] of this.#definitions)
        for (const each of new Set(pathsOf(sighting)).add(extent.file.path))
          if (byFile.has(each)) byFile.get(each)!.push(entry);
          else byFile.set(each, [entry]);
    }
    return this.#byTouchedFile.get(path) ?? [];
  }

  notationAt({ file }: Node): Notation {
    return this.#host.codeAt(file.path)!.language.notation;
  }

  shortPath(path: string): string {
    return relative(this.#host.folder, path);
  }

  /** The nodes of a file that have gone into a tool or a request. */
  #partsIn(file: SourceText): Node[] {
    const ofTools = this.entriesTouching(file.path).flatMap((entry) => [
      ...nodesOf(this.#definitions.get(entry)!.sighting),
    ]);
    return [...ofTools, ...this.requests.map(({ body }) => body.at)].filter((node) => node.file === file);
  }

  #entryFor(definition: Definition, earlier: PackageReading | undefined): Entry | undefined {
    const written = writtenOf(definition.sighting);
    if ('refused' in written) {
      const { file, start } = definition.extent;
      return void this.unread.push({ place: { file: file.path, start, end: start + 1 }, reason: written.refused });
    }
    const { dialect } = written;
    const isUntold = isGarbled(definition, definition.extent.file.faults);
    const fingerprint = isUntold ? `garbled ${written.fingerprint}` : written.fingerprint;
    const alike = this.#byFingerprint.get(fingerprint) ?? [];
    const known = earlier && earlier.#byFingerprint.get(fingerprint)?.[alike.length];
    const entry =
      known ?? toEntry(isUntold ? { ...written, unknown: [[]] } : written, dialect === ANTHROPIC ? undefined : dialect);
    if (alike.push(entry) === 1) this.#byFingerprint.set(fingerprint, alike);
    this.#definitions.set(entry, definition);
    return entry;
  }
}

export function placeOf({ file, start, end }: Node): Place {
  return { file: file.path, start, end };
}

function byPlace({ extent: a }: Definition, { extent: b }: Definition): number {
  return a.file === b.file ? a.start - b.start : a.file.path < b.file.path ? -1 : 1;
}
