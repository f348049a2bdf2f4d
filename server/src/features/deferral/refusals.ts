import type { Document } from '../../workspace/document.ts';

export function whyNoFlags({ catalog }: Document): string {
  return catalog.isGathered
    ? 'These tools reach Claude through an MCP client or a wrapper of your own, which decides on tool search.'
    : 'This file is not in the Anthropic format, so it cannot hold deferral flags. Import it first.';
}

/** Why a file or a package cannot be set up for tool search as a whole. */
export function whyNotDeferrable(document: Document): string | undefined {
  const { catalog, catalogs, format, isJsonLines } = document;
  if (catalog.isForeign) return whyNoFlags(document);
  if (catalog.isSingleTool && !isJsonLines)
    return 'This file holds one tool, not a list. Import it into a catalog first.';
  if (catalogs.some(({ isHalfTyped }) => isHalfTyped) || catalog.lists.every(({ layout }) => layout === 'none'))
    return `This file is not valid ${format.name}, or has no list of tools. Mend that first.`;
  return catalogs.length > 1 && !catalog.isGathered
    ? 'This file holds several catalogs. Import it into one first.'
    : undefined;
}
