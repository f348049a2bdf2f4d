import { labelOf, toEntry } from '../../model/entry.ts';
import { withPrefix } from '../../model/namespace.ts';
import { fromPointer, type JsonObject } from '../../shared/json.ts';
import { JSON_FORMAT } from '../../sources/json/json-format.ts';
import { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { applySafeFixes } from '../check/fix-all.ts';
import type { Supplier } from './suppliers.ts';

/** A tool as its source has it now. */
export interface Offer {
  supplier: Supplier;
  /** Of its file or server. */
  label: string;
  nameInSource: string;
  isCustom: boolean;
  /** With the prefix and the safe fixes. */
  tool: JsonObject;
  unfixed: JsonObject;
  fixes: string[];
}

export function offersOf(supplier: Supplier): Offer[] {
  return supplier.readings.flatMap(({ source: { label }, tools }) =>
    tools.map((given) => {
      const nameInSource = labelOf({ tool: given });
      const isCustom = toEntry({ value: given }).kind === 'custom';
      const tool = isCustom ? { ...given, name: withPrefix(supplier.prefix, nameInSource) } : given;
      return { supplier, label, nameInSource, isCustom, tool, unfixed: tool, fixes: [] };
    }),
  );
}

export function fixOffers(workspace: Workspace, target: Document, offers: readonly Offer[]): void {
  if (offers.length === 0) return;
  const text = JSON.stringify(offers.map(({ tool }) => tool));
  const { result, applied } = applySafeFixes(workspace, new Document(workspace, target.path, text, JSON_FORMAT));
  for (const { subject, message, title } of applied)
    offers[Number(fromPointer(subject)[0] ?? 0)]!.fixes.push(`${message} Fix: ${title}.`);
  for (const [index, offer] of offers.entries()) offer.tool = result.entries[index]?.tool ?? offer.tool;
}

/** For the tools that the catalog's author has made strict. The flag itself is the author's, and no part of the offer. */
export function fixAsStrict(workspace: Workspace, target: Document, offers: readonly Offer[]): void {
  const strict = offers.map((offer) => ({ ...offer, tool: { ...offer.tool, strict: true } }));
  fixOffers(workspace, target, strict);
  for (const [index, offer] of offers.entries())
    offer.tool = { ...offer.tool, input_schema: (strict[index]!.tool as JsonObject).input_schema };
}

export function withoutName({ name: _name, ...definition }: JsonObject): JsonObject {
  return definition;
}
