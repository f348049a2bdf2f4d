import { isTool, type Entry } from '../catalog/entry.ts';
import { withPrefix } from '../catalog/namespace.ts';
import { otherListsIn } from '../catalog/other-lists.ts';
import { quote } from '../prose.ts';
import type { ImportNote, ImportSource, JsonObject } from '../protocol.ts';
import type { Document } from './document.ts';

export interface Incoming {
  tool: JsonObject;
  source: ImportSource;
}

/** A source's tools, in the Anthropic format and with its prefix. Whatever is left behind gets a note. */
export function readSource(target: Document, source: ImportSource, notes: ImportNote[]): Incoming[] {
  const { role, catalog, refusal } = target.withText(source.text);
  const note = (kind: ImportNote['kind'], detail: string): unknown =>
    notes.push({ kind, subject: source.label, detail });
  const problem =
    refusal ?? (role !== 'catalog' ? 'It holds no tools.' : catalog.isHalfTyped && 'It is not valid JSON.');
  if (problem) {
    note('failed', problem);
    return [];
  }
  const incoming = catalog.entries.flatMap((entry, index): Incoming[] => {
    if (!isTool(entry)) return [];
    const { tool, kind, name } = entry;
    const fault = whyLeftOut(entry, catalog.isForeign);
    if (!fault)
      return [{ tool: kind === 'custom' ? { ...tool, name: withPrefix(source.prefix, name!) } : tool, source }];
    note('skipped', `its entry ${index} ${fault}`);
    return [];
  });
  for (const path of otherListsIn(catalog.source.frame))
    note('skipped', `only its first list is read, not ${quote(path.join('.'))}`);
  return incoming;
}

function whyLeftOut({ kind, name, tool }: Entry, inForeignFile: boolean): string | undefined {
  if (kind === 'custom' && name === undefined) return 'has no name';
  // In an Anthropic file an unknown type may be a newer one; elsewhere it is another vendor's.
  return kind === 'unknown' && inForeignFile ? `is of the type ${quote(tool.type)}, which the API lacks` : undefined;
}
