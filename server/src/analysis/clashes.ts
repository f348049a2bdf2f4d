import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { asString } from '../catalog/json.ts';
import { withPrefix } from '../catalog/namespace.ts';
import { suggestPrefix, type ImportNote, type ImportSource, type JsonObject } from '../protocol.ts';
import { propertiesOf } from '../schema/walk.ts';

export interface Incoming {
  tool: JsonObject;
  source: ImportSource;
}

export function labelOfTool(tool: JsonObject): string {
  return asString(tool.name ?? tool.mcp_server_name ?? tool.type) ?? 'unnamed tool';
}

/** A tool whose name another has, in the catalog or earlier in the import, takes its source's label as a prefix. */
export function withoutClashes(catalog: Catalog, incoming: readonly Incoming[], notes: ImportNote[]): Incoming[] {
  const offered = new Set(incoming.map(({ tool }) => labelOfTool(tool)));
  const byName = new Map<string, Incoming>();
  for (const { tool, source } of incoming) {
    const name = labelOfTool(tool);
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
    // An earlier import may have renamed it already.
    const isAnother =
      !source.prefix &&
      tool.input_schema !== undefined &&
      (isUnrelated(catalog.named(name), tool) ||
        (catalog.indexByName.has(name) &&
          catalog.named(renamed)?.description === tool.description &&
          tool.description !== undefined));
    if (first ?? isAnother) clash(`is named ${renamed}`);
    const final = (first ?? isAnother) ? renamed : name;
    byName.set(final, { tool: final === name ? tool : { ...tool, name: final }, source });
  }
  return [...byName.values()];
}

/** A new version of a tool keeps its description or some of its arguments. */
function isUnrelated(existing: Entry | undefined, tool: JsonObject): boolean {
  if (!existing) return false;
  if (existing.kind !== 'custom') return true;
  const ours = Object.keys(propertiesOf(existing.tool.input_schema));
  const theirs = Object.keys(propertiesOf(tool.input_schema));
  return (
    existing.description !== tool.description &&
    ours.length > 0 &&
    theirs.length > 0 &&
    !theirs.some((name) => ours.includes(name))
  );
}
