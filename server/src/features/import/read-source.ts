import { CUSTOM } from '../../api/fields.ts';
import { valueFaults } from '../../api/shape-faults.ts';
import type { Catalog } from '../../model/catalog.ts';
import { ANTHROPIC, leftByConversion, MCP } from '../../model/dialect.ts';
import { isTool, labelOf, type Entry } from '../../model/entry.ts';
import { loadingOfServed } from '../../model/loading.ts';
import type { ImportNote, ImportSource } from '../../shared/import.ts';
import { asObject, asString, own, valueAt, type Json, type JsonObject } from '../../shared/json.ts';
import { listOf, plural, quote } from '../../shared/prose.ts';
import { formatOf } from '../../sources/formats.ts';
import { Document } from '../../workspace/document.ts';
import { findToolsInText, whyIncomplete, whyUnparsed } from '../../workspace/unread.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Reading {
  source: ImportSource;
  /** In the Anthropic format, under the names that the source gives them. */
  tools: JsonObject[];
  /** The names of its other tools, with `null` for any whose names are not known. */
  unread: (string | null)[];
  /** What a server calls itself. */
  serverName?: string | undefined;
}

/** Whatever is left behind gets a note. */
export function readSource(workspace: Workspace, target: Document, source: ImportSource, notes: ImportNote[]): Reading {
  const document = new Document(workspace, source.path ?? target.path, source.text, formatOf(source.path ?? ''));
  const note = (kind: ImportNote['kind'], detail: string): unknown =>
    notes.push({ kind, subject: source.label, detail });
  const problem =
    document.role === 'catalog'
      ? whyIncomplete(document)
      : (document.refusal ?? whyUnparsed(document) ?? findToolsInText(document)?.reason ?? 'It holds no tools.');
  if (problem) {
    note('failed', problem);
    return { source, tools: [], unread: [null] };
  }

  const unread = [...(source.unread ?? [])];
  const holdersByKey = new Map<string, string[]>();
  const tools = distinctEntries(document).flatMap(({ entry, index, catalog }): JsonObject[] => {
    const fault = whyLeftOut(entry, catalog.isForeign);
    if (fault) {
      note('skipped', `its entry ${index} ${fault}`);
      unread.push(labelOf(entry));
      return [];
    }
    if (entry.kind !== 'custom') return [entry.tool];

    const { tool, dropped } = convert(entry);
    for (const key of dropped) {
      if (!holdersByKey.has(key)) holdersByKey.set(key, []);
      holdersByKey.get(key)!.push(labelOf(entry));
    }
    return [withLoadingOf(entry, tool)];
  });
  for (const [key, holders] of holdersByKey) {
    const whose = holders.length > 3 ? plural(holders.length, 'tool') : listOf(holders.map(quote));
    note(
      MCP.ownKeys.includes(key) ? 'dropped' : 'skipped',
      `the ${quote(key)} of ${whose}, which the API would refuse`,
    );
  }
  for (const path of document.source.problems.unreadTools()) {
    note('skipped', `the tools in ${quote(path.join('.'))}, which are inside a string`);
    unread.push(null);
  }
  return { source, tools, unread, serverName: asString(valueAt(document.source.outer.value, ['serverInfo', 'name'])) };
}

/** The API refuses `_meta`, so a server's wish to stay loaded becomes the API's own flag. */
export function withLoadingOf({ written }: Entry, tool: JsonObject): JsonObject {
  return loadingOfServed(written) === 'loaded' ? { ...tool, defer_loading: false } : tool;
}

/** The requests of a batch or a trace repeat their tools. */
function distinctEntries({ catalogs }: Document): { entry: Entry; index: number; catalog: Catalog }[] {
  const firstHolders = new Map<string, Catalog>();
  return catalogs.flatMap((catalog) =>
    catalog.entries.flatMap((entry, index) => {
      const content = JSON.stringify(entry.tool);
      if (!firstHolders.has(content)) firstHolders.set(content, catalog);
      return isTool(entry) && firstHolders.get(content) === catalog ? { entry, index, catalog } : [];
    }),
  );
}

function whyLeftOut(
  { kind, name, tool, dialect, unknown: [untold] }: Entry,
  inForeignFile: boolean,
): string | undefined {
  if (untold) return `does not show its ${untold.length > 0 ? quote(untold.join('.')) : 'definition'}`;
  if (kind === 'custom' && name === undefined) return 'has no name';
  // In an Anthropic file an unknown type may be a newer one; elsewhere it is another vendor's.
  const isOtherVendors = kind === 'unknown' && inForeignFile && dialect !== ANTHROPIC;
  return isOtherVendors ? `is of the type ${quote(tool.type)}, which the API lacks` : undefined;
}

/** The tool with all that the API takes of it, wherever its dialect put that, and the keys that are left behind. */
function convert({ tool: converted, written, dialect }: Entry): { tool: JsonObject; dropped: string[] } {
  const fits = (key: string, value: Json): boolean => {
    const shape = own(CUSTOM, key);
    return shape !== undefined && !(key in converted) && valueFaults(value, shape, []).length === 0;
  };
  const tool = { ...converted };
  const dropped = MCP.ownKeys.filter((key) => key in tool);
  for (const key of dropped) delete tool[key];
  for (const { key, value } of dialect ? leftByConversion(asObject(written)!, dialect) : []) {
    if (fits(key, value)) tool[key] = value;
    else dropped.push(key);
  }
  return { tool, dropped };
}
