// The catalog that is imported into.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import { entriesOf } from '../../model/tool-list.ts';
import { IS_A_LOCK, isLockFile } from '../../shared/files.ts';
import { valueAt, type JsonObject, type Path } from '../../shared/json.ts';
import type { Refusal } from '../../shared/refusal.ts';
import { isData } from '../../sources/formats.ts';
import type { Format } from '../../sources/source.ts';
import type { TextEdit } from '../../text/edits.ts';
import type { Document } from '../../workspace/document.ts';
import { whyNotDeferrable } from '../deferral/refusals.ts';

export function refusalToImportInto(target: Document): Refusal | undefined {
  if (!isData(target.format)) return { refused: 'Tools are imported into a JSON or YAML file, not into code.' };
  const cause = whyNoTarget(target);
  return cause === undefined ? undefined : notImported(target, cause);
}

export function notImported({ path }: Document, cause: string): Refusal {
  return { refused: `Nothing was imported into ${basename(path)}. ${cause}` };
}

export function editTarget(target: Document, edits: readonly CatalogEdit[], added: JsonObject[]): TextEdit[] | Refusal {
  const emptyList = findEmptyList(target);
  return emptyList
    ? fillEmptyList(target, emptyList, added)
    : target.source.edit([...edits, { add: added, list: target.catalog.lists.at(-1)!, at: 'last' }]);
}

function whyNoTarget(target: Document): string | undefined {
  if (isLockFile(target.path)) return IS_A_LOCK;
  if (findEmptyList(target)) return undefined;
  if (target.role !== 'catalog') return 'It holds something other than a catalog.';
  if (target.catalog.isForeign) return 'It is not in the Anthropic format, so choose another file to import into.';
  if (target.catalog.isSingleTool && !target.isJsonLines)
    return 'It holds one tool, so choose another file to import into.';
  return whyNotDeferrable(target);
}

/** An empty list does not show that it is meant for tools, so it is no catalog yet. */
function findEmptyList({ source, lists, isBlank }: Document): Path | undefined {
  if (isBlank) return [];
  if (entriesOf(lists).length > 0 || lists.length > 1) return undefined;
  return [[], ['tools']].find((path) => isDeepStrictEqual(valueAt(source.outer.value, path), []));
}

function fillEmptyList(target: Document, path: Path, tools: JsonObject[]): TextEdit[] | Refusal {
  const [value, ...more] = tools;
  if (!value) return [];
  if (target.isBlank)
    return [{ start: 0, end: target.buffer.length, text: (target.format as Format).write(tools, target.path) }];
  return target.source.edit([{ file: [{ op: 'append', path, value, more }] }]);
}
