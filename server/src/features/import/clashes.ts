import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../model/catalog.ts';
import { labelOf, type Entry } from '../../model/entry.ts';
import { withPrefix } from '../../model/namespace.ts';
import { propertiesOf } from '../../schema/walk.ts';
import { suggestPrefix, type ImportNote } from '../../shared/import.ts';
import type { JsonObject } from '../../shared/json.ts';
import type { Incoming } from './read-source.ts';

/** A tool whose name another has, in the catalog or earlier in the import, takes its source's label as a prefix. */
export function withoutClashes(catalog: Catalog, incoming: readonly Incoming[], notes: ImportNote[]): Incoming[] {
  const offered = new Set(incoming.map(labelOf));
  const byName = new Map<string, Incoming>();
  for (const { tool, source } of incoming) {
    const name = labelOf({ tool });
    const first = byName.get(name);
    const clash = (outcome: string): unknown =>
      notes.push({
        kind: 'clash',
        subject: name,
        detail: `${first?.source.label ?? 'the catalog'} has a tool of this name, so the one from ${source.label} ${outcome}`,
      });
    if (first && (!tool.input_schema || isDeepStrictEqual(first.tool, tool))) {
      clash('was left out as a repeat');
      continue;
    }

    const prefixed = withPrefix(suggestPrefix(source.label), name);
    let renamed = prefixed;
    for (let count = 2; offered.has(renamed) || byName.has(renamed); count++) renamed = `${prefixed}_${count}`;
    if (first || (!source.prefix && isAnotherTool(catalog.named(name), tool, catalog.named(renamed)))) {
      clash(`is named ${renamed}`);
      byName.set(renamed, { tool: { ...tool, name: renamed }, source });
    } else byName.set(name, { tool, source });
  }
  return [...byName.values()];
}

/** A new version of a tool keeps its description or most of its arguments, unless an earlier import `renamed` it. */
function isAnotherTool(existing: Entry | undefined, tool: JsonObject, renamed: Entry | undefined): boolean {
  if (!existing || tool.input_schema === undefined) return false;
  if (existing.kind !== 'custom' || (tool.description !== undefined && renamed?.description === tool.description))
    return true;
  const ours = Object.keys(propertiesOf(existing.tool.input_schema));
  const theirs = Object.keys(propertiesOf(tool.input_schema));
  const shared = theirs.filter((name) => ours.includes(name)).length;
  const eachHasItsOwn = shared < ours.length && shared < theirs.length;
  return existing.description !== tool.description && eachHasItsOwn && shared < new Set([...ours, ...theirs]).size / 2;
}
