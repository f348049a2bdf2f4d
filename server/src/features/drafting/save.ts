import type { Entry } from '../../model/entry.ts';
import { findInvalidity } from '../../search/validate.ts';
import { partsOf, stemsOf, wordsOf } from '../../search/words.ts';
import type { Drafts, SavedDrafts } from '../../shared/drafting.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Search } from '../../shared/search.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { addSearches, type Expectation } from '../tests/save.ts';
import type { FileEdit } from '../writing/file-edit.ts';
import { savedSoFar } from './saved-so-far.ts';

/** Appends the drafts that are of use, until each tool has enough. No search that is saved already is changed. */
export async function saveDrafts(
  workspace: Workspace,
  document: Document,
  { file, mode, perTool, drafts }: Drafts,
): Promise<({ edit: FileEdit } & SavedDrafts) | Refusal> {
  const target = workspace.loadOrBlank(file);
  const { all, expecting } = await savedSoFar(workspace, document, target);
  const taken = new Set(all.map(wordingOf));
  const kept: Expectation[] = [];
  const covered: string[] = [];
  let dropped = 0;
  for (const [name, ofTool] of Map.groupBy(drafts, ({ tool }) => tool)) {
    let count = expecting(name).length;
    for (const { text } of ofTool) {
      if (count >= perTool) break;
      const search = {
        mode,
        text: text
          .replace(/[\s\p{Cc}]+/gu, ' ')
          .trim()
          .toWellFormed(),
      };
      if (isUseless(search) || taken.has(wordingOf(search)) || isEcho(search, document.catalog.named(name))) {
        dropped++;
        continue;
      }
      taken.add(wordingOf(search));
      kept.push({ search, expect: [name] });
      count++;
    }
    if (count >= perTool) covered.push(name);
  }
  const outcome =
    kept.length > 0 ? addSearches(workspace, document, file, kept) : { edit: { document: target, edits: [] } };
  return 'refused' in outcome ? outcome : { edit: outcome.edit, added: kept.length, dropped, covered };
}

/** The same for queries that differ only in case, spacing and punctuation. */
function wordingOf({ mode, text }: Search): string {
  return `${mode} ${mode === 'regex' ? text : wordsOf(text.toLowerCase()).join(' ')}`;
}

function isUseless(search: Search): boolean {
  return findInvalidity(search) !== undefined || (search.mode === 'bm25' && stemsOf(search.text).length === 0);
}

/** Whether only someone who had seen the tool would write it. Such a search passes, and shows nothing. */
function isEcho({ text }: Search, entry: Entry | undefined): boolean {
  const { name = '', description = '' } = entry ?? {};
  const spaced = (words: string): string => partsOf(words).join(' ');
  const quotesName = partsOf(name).length > 1 && wordsOf(text).includes(name);
  return quotesName || [name, description].map(spaced).includes(spaced(text));
}
