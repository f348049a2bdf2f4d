import { CUSTOM } from '../api/fields.ts';
import { ANTHROPIC, leftByConversion, MCP } from '../catalog/dialect.ts';
import { isTool, labelOf, type Entry } from '../catalog/entry.ts';
import { asObject, own } from '../catalog/json.ts';
import { withPrefix } from '../catalog/namespace.ts';
import { otherListsIn } from '../catalog/other-lists.ts';
import { listOf, plural, quote } from '../prose.ts';
import type { ImportNote, ImportSource, Json, JsonObject } from '../protocol.ts';
import { valueFaults } from '../rules/support/shape-faults.ts';
import { Document } from './document.ts';
import { whyIncomplete, whyUnparsed } from './unread.ts';

export interface Incoming {
  tool: JsonObject;
  source: ImportSource;
}

/** A source's tools, in the Anthropic format and with its prefix. Whatever is left behind gets a note. */
export function readSource(target: Document, source: ImportSource, notes: ImportNote[]): Incoming[] {
  const document = new Document(target.workspace, target.path, source.text);
  const { role, catalog } = document;
  const note = (kind: ImportNote['kind'], detail: string): unknown =>
    notes.push({ kind, subject: source.label, detail });
  const problem =
    role === 'catalog' ? whyIncomplete(document) : (document.refusal ?? whyUnparsed(document) ?? 'It holds no tools.');
  if (problem) {
    note('failed', problem);
    return [];
  }

  const holdersByKey = new Map<string, string[]>();
  const incoming = catalog.entries.flatMap((entry, index): Incoming[] => {
    if (!isTool(entry)) return [];
    const fault = whyLeftOut(entry, catalog.isForeign);
    if (fault) note('skipped', `its entry ${index} ${fault}`);
    if (fault || entry.kind !== 'custom') return fault ? [] : [{ tool: entry.tool, source }];

    const { tool, dropped } = convert(entry);
    for (const key of dropped) {
      if (!holdersByKey.has(key)) holdersByKey.set(key, []);
      holdersByKey.get(key)!.push(labelOf(entry));
    }
    return [{ tool: { ...tool, name: withPrefix(source.prefix, entry.name!) }, source }];
  });
  for (const [key, holders] of holdersByKey) {
    const whose = holders.length > 3 ? plural(holders.length, 'tool') : listOf(holders.map(quote));
    note(
      MCP.ownKeys.includes(key) ? 'dropped' : 'skipped',
      `the ${quote(key)} of ${whose}, which the API would refuse`,
    );
  }
  for (const path of otherListsIn(catalog.source.frame))
    note('skipped', `only its first list is read, not ${quote(path.join('.'))}`);
  return incoming;
}

function whyLeftOut({ kind, name, tool, dialect }: Entry, inForeignFile: boolean): string | undefined {
  if (kind === 'custom' && name === undefined) return 'has no name';
  // In an Anthropic file an unknown type may be a newer one; elsewhere it is another vendor's.
  const isOtherVendors = kind === 'unknown' && inForeignFile && dialect !== ANTHROPIC;
  return isOtherVendors ? `is of the type ${quote(tool.type)}, which the API lacks` : undefined;
}

/** The tool with all that the API takes of it, wherever its dialect put that, and the keys that are left behind. */
function convert({ tool: converted, slot, dialect }: Entry): { tool: JsonObject; dropped: string[] } {
  const fits = (key: string, value: Json): boolean => {
    const shape = own(CUSTOM, key);
    return shape !== undefined && !(key in converted) && valueFaults(value, shape, []).length === 0;
  };
  const tool = { ...converted };
  const dropped = MCP.ownKeys.filter((key) => key in tool);
  for (const key of dropped) delete tool[key];
  for (const { key, value } of dialect ? leftByConversion(asObject(slot.value)!, dialect) : []) {
    if (fits(key, value)) tool[key] = value;
    else dropped.push(key);
  }
  return { tool, dropped };
}
