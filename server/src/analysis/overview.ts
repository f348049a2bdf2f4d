import { definitionsOf } from '../budget/estimate.ts';
import { isTool, labelOf } from '../catalog/entry.ts';
import { firstError } from '../catalog/syntax-errors.ts';
import type { CatalogSummary, ToolChoice } from '../protocol.ts';
import { excerpt } from '../search/excerpt.ts';
import { TOO_DEEP, type Document } from './document.ts';
import { whyNotDeferrable } from './set-up-search.ts';

export function summarize(document: Document): CatalogSummary {
  const { custom, searchModes } = document.catalog;
  return {
    toolCount: custom.loaded + custom.deferred,
    deferredCount: custom.deferred,
    modes: searchModes,
    notDeferrable: whyNotDeferrable(document),
  };
}

/** Every entry but the search tools. */
export function toolChoices({ catalog, settings }: Document): ToolChoice[] {
  const keepsWhatIsLoaded = settings.keepLoaded.length === 0 && catalog.all.deferred > 0;
  return catalog.entries
    .filter((entry) => isTool(entry) && !entry.builtIn?.search)
    .map((entry) => ({
      name: labelOf(entry),
      description: excerpt(entry.description ?? '', [], 100).text,
      deferred: entry.loading === 'deferred',
      kept: keepsWhatIsLoaded ? entry.loading === 'loaded' : settings.isKept(labelOf(entry)),
    }));
}

/** Also finds a toolset, by its label or by a tool that it pins. */
export function indexOfTool({ catalog }: Document, name: string): number | undefined {
  return (
    catalog.indexByName.get(name) ??
    catalog.typed.find(
      (entry) => labelOf(entry) === name || definitionsOf(entry).some(({ tool }) => tool.name === name),
    )?.index
  );
}

export function whyNoCatalog({ role, source }: Document): string {
  const { frame, buffer } = source;
  if (role === 'searches') return 'The catalog that it names cannot be read.';
  if (buffer.text.trim() === '') return 'It is empty.';
  if (frame.text.includes('\0')) return 'It is not text, or is UTF-16 without a byte order mark. Save it as UTF-8.';
  if (frame.isFirstOfMany)
    return 'It holds several JSON documents that are not tools. For a log of requests, use "toolwright logs".';
  if (frame.tooDeep) return TOO_DEEP;
  if (frame.value !== undefined)
    return 'It holds no catalog: no list of tools with a name and an "input_schema", "inputSchema" or "parameters".';
  const { offset, problem } = firstError(frame.text);
  const { line, character } = buffer.positionAt(offset);
  return `It is not valid JSON at line ${line + 1}, column ${character + 1}: ${problem}.`;
}

export function describeHalfTyped(document: Document, catalog: Document): string {
  return `${catalog === document ? 'It' : 'Its catalog'} is not valid JSON; "toolwright check" shows where.`;
}
