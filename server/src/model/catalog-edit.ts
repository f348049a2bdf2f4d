import { asObject, asString, startsWith, valueAt, type Json, type JsonObject, type Path } from '../shared/json.ts';
import { applyChange } from './apply-change.ts';
import { mapPaths, type Change } from './change.ts';
import { toEntry, writtenPath, type Entry, type WrittenEntry } from './entry.ts';
import type { Envelope } from './envelope.ts';
import type { CatalogParts } from './grouping.ts';
import type { ToolList } from './tool-list.ts';

export interface EntryEdit {
  entry: Entry;
  /** Paths lead into the entry in its Anthropic form, unless `asWritten` is set. */
  changes: readonly Change[];
  asWritten?: boolean | undefined;
  /** Its new key, in a map of tools. */
  key?: string | undefined;
}

export interface Addition {
  add: readonly JsonObject[];
  list: ToolList;
  at: 'first' | 'last';
}

/** Edits to the same entry are made in turn; all others must not touch each other. */
export type CatalogEdit =
  | EntryEdit
  | Addition
  /** Takes the value at a path from one entry to another, as it is written. */
  | { move: Path; from: Entry; to: Entry }
  /** Paths lead from the root of the file. */
  | { file: readonly Change[] };

export function changesAsWritten({ entry, changes, asWritten }: EntryEdit): readonly Change[] {
  return asWritten ? changes : changes.map((change) => mapPaths(change, (path) => writtenPath(entry, path)));
}

/** For a reader that has no text to carry from one entry to the other. */
export function moveByValue({ move: path, from, to }: Extract<CatalogEdit, { move: Path }>): EntryEdit[] {
  return [
    { entry: from, changes: [{ op: 'remove', path }] },
    { entry: to, changes: [{ op: 'set', path, value: valueAt(from.tool, path)! }] },
  ];
}

/** Throws an `Obstacle` if a change would overwrite what is in its way. */
export function applyCatalogEdits(parts: CatalogParts, edits: readonly CatalogEdit[]): CatalogParts {
  const rewritten = new Map<Entry, WrittenEntry>();
  for (const edit of edits.flatMap((each) => ('move' in each ? moveByValue(each) : 'entry' in each ? each : []))) {
    if (edit.changes.length === 0 && edit.key === undefined) continue;
    const { written, key, unknown } = edit.entry;
    const before = rewritten.get(edit.entry) ?? {
      value: written,
      key,
      unknown: unknown.map((path) => writtenPath(edit.entry, path)),
    };
    const value = changesAsWritten(edit).reduce(applyChange, before.value ?? null);
    rewritten.set(edit.entry, { ...before, value, key: edit.key ?? before.key });
  }

  const additions = Map.groupBy(
    edits.filter((edit) => 'add' in edit),
    ({ list }) => list,
  );
  const lists = parts.lists.map((list): ToolList => {
    const added = (at: Addition['at']): Entry[] =>
      (additions.get(list) ?? [])
        .flatMap((addition) => (addition.at === at ? addition.add : []))
        .map((value) => toEntry({ value, key: list.layout === 'map' ? asString(value.name) : undefined }));
    const kept = list.entries.map((entry) =>
      rewritten.has(entry)
        ? toEntry(rewritten.get(entry)!, entry.dialect?.isOfCode ? entry.dialect : list.dialect)
        : entry,
    );
    return { ...list, entries: [...added('first'), ...kept, ...added('last')] };
  });
  const fileChanges = edits.flatMap((edit) => ('file' in edit ? edit.file : []));
  return { ...parts, lists, envelope: parts.envelope && changeEnvelope(parts.envelope, fileChanges) };
}

function changeEnvelope(envelope: Envelope, changes: readonly Change[]): Envelope {
  const value = changes
    .filter(({ path }) => startsWith(path, envelope.path))
    .map((change) => mapPaths(change, (path) => path.slice(envelope.path.length)))
    .reduce<Json>(applyChange, envelope.value);
  return { ...envelope, value: asObject(value) ?? {} };
}
