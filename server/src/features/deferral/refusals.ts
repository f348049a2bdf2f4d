import type { Document } from '../../workspace/document.ts';

export const NO_FLAGS = 'This file is not in the Anthropic format, so it cannot hold deferral flags. Import it first.';

/** Why a file cannot be set up for tool search as a whole. */
export function whyNotDeferrable({ catalog, catalogs, format, isJsonLines }: Document): string | undefined {
  if (catalog.isForeign) return NO_FLAGS;
  if (catalog.isSingleTool && !isJsonLines)
    return 'This file holds one tool, not a list. Import it into a catalog first.';
  if (catalogs.some(({ isHalfTyped }) => isHalfTyped) || catalog.lists.every(({ layout }) => layout === 'none'))
    return `This file is not valid ${format.name}, or has no list of tools. Mend that first.`;
  return catalogs.length > 1 ? 'This file holds several catalogs. Import it into one first.' : undefined;
}
