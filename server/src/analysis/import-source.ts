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
  catalog.entries.forEach((entry, index) => {
    if (isTool(entry) && !isImportable(entry)) note('skipped', `its entry ${index} has no name`);
  });
  for (const path of otherListsIn(catalog.source.frame))
    note('skipped', `only its first list is read, not ${quote(path.join('.'))}`);
  return catalog.entries.filter(isImportable).map(({ tool, kind, name }) => ({
    tool: kind === 'custom' ? { ...tool, name: withPrefix(source.prefix, name!) } : tool,
    source,
  }));
}

function isImportable(entry: Entry): boolean {
  return entry.kind === 'custom' ? entry.name !== undefined : isTool(entry);
}

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/gi;

/** Parsing rounds a bound such as 2^63 - 1. The function that this returns gives JSON text those digits back. */
export function digitRestorer(sources: readonly ImportSource[]): (json: string) => string {
  const literals = sources.flatMap(({ text }) => text.match(/(?<=[:,[]\s{0,99})-?\d{16,}(?![\d.e])/gi) ?? []);
  // A number that is written as it would be printed must not take on a neighbour's digits.
  const byRounded = new Map(literals.map((literal) => [String(Number(literal)), literal]));
  for (const literal of literals) byRounded.delete(literal);
  return (json) =>
    byRounded.size > 0 ? json.replace(STRING_OR_NUMBER, (token) => byRounded.get(token) ?? token) : json;
}
