// The file beside a catalog that records where each imported tool came from, and what it then was.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { asObject, isObject, type Json, type JsonObject } from '../../shared/json.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { TextEdit } from '../../text/edits.ts';
import type { Document } from '../../workspace/document.ts';
import { whyUnparsed } from '../../workspace/unread.ts';

const LOCK_VERSION = 1;
const KINDS = ['path', 'server', 'configured', 'pipe'] as const;

export interface SourceId {
  kind: (typeof KINDS)[number];
  /** A path from the catalog's folder, or a name where there is a `digest`. */
  name: string;
  /** Stands for a command, a URL or an absolute path, none of which belongs in a file that is shared. */
  digest?: string;
}

export interface LockedSource extends SourceId {
  prefix: string;
  tools: LockedTool[];
}

export interface LockedTool {
  /** In the catalog. */
  name: string;
  nameInSource: string;
  /** The tool without its name, once converted and fixed. */
  imported: JsonObject;
}

export function readLock(lock: Document): LockedSource[] | Refusal {
  if (lock.isBlank) return [];
  const name = basename(lock.path);
  const broken = (cause: string): Refusal => ({
    refused: `${name} cannot be read. ${cause} Restore it, or move it away to import without a record.`,
  });
  const problem = whyUnparsed(lock);
  if (problem) return broken(problem);
  const { lockVersion, sources } = asObject(lock.source.outer.value) ?? {};
  if (typeof lockVersion === 'number' && lockVersion > LOCK_VERSION)
    return { refused: `${name} has version ${lockVersion} of the format, which needs a newer Toolwright.` };
  if (lockVersion !== LOCK_VERSION || !Array.isArray(sources))
    return broken(`It needs "lockVersion": ${LOCK_VERSION} and a list of "sources".`);
  return sources.every(isLockedSource)
    ? sources
    : broken(`Its source ${sources.findIndex((source) => !isLockedSource(source)) + 1} is not as an import writes it.`);
}

function isLockedSource(value: Json): value is JsonObject & LockedSource {
  const { kind, name, digest = '', prefix, tools } = asObject(value) ?? {};
  return (
    KINDS.some((known) => known === kind) &&
    [name, digest, prefix].every((text) => typeof text === 'string') &&
    Array.isArray(tools) &&
    tools.every(isLockedTool)
  );
}

function isLockedTool(value: Json): boolean {
  const { name, nameInSource, imported } = asObject(value) ?? {};
  return typeof name === 'string' && typeof nameInSource === 'string' && isObject(imported);
}

/** A lock that says the same already is left as it is, however it has been formatted. */
export function editLock(lock: Document, before: readonly LockedSource[], after: readonly LockedSource[]): TextEdit[] {
  if (isDeepStrictEqual(before, after)) return [];
  // A line for each tool keeps the file small, and lets version control merge it.
  const sources = after.map(({ tools, ...source }) => {
    const fields = Object.entries(source).map(([key, value]) => `      "${key}": ${JSON.stringify(value)},\n`);
    const lines = tools.map((tool) => `        ${JSON.stringify(tool)}`);
    return `    {\n${fields.join('')}      "tools": [\n${lines.join(',\n')}\n      ]\n    }`;
  });
  const text = `{\n  "lockVersion": ${LOCK_VERSION},\n  "sources": [\n${sources.join(',\n')}\n  ]\n}\n`;
  return [{ start: 0, end: lock.buffer.length, text }];
}
