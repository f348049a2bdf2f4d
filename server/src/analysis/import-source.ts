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
  const { role, catalog, refusal, isHalfTyped } = target.withText(source.text);
  const note = (kind: ImportNote['kind'], detail: string): unknown =>
    notes.push({ kind, subject: source.label, detail });
  const problem = refusal ?? (role !== 'catalog' ? 'It holds no tools.' : isHalfTyped && 'It is not valid JSON.');
  if (problem) {
    note('failed', problem);
    return [];
  }
  // In an Anthropic file an unknown type may be a newer one; elsewhere it is another vendor's.
  const isImportable = (entry: Entry): boolean =>
    entry.kind === 'custom'
      ? entry.name !== undefined
      : isTool(entry) && !(entry.kind === 'unknown' && catalog.isForeign);
  catalog.entries.forEach((entry, index) => {
    const fault =
      entry.kind === 'custom' ? 'has no name' : `is of the type ${quote(entry.tool.type)}, which the API lacks`;
    if (isTool(entry) && !isImportable(entry)) note('skipped', `its entry ${index} ${fault}`);
  });
  for (const path of otherListsIn(catalog.source.frame))
    note('skipped', `only its first list is read, not ${quote(path.join('.'))}`);
  return catalog.entries.filter(isImportable).map(({ tool, kind, name }) => ({
    tool: kind === 'custom' ? { ...tool, name: withPrefix(source.prefix, name!) } : tool,
    source,
  }));
}
