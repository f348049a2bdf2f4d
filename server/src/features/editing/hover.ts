import { builtInType } from '../../api/tool-types.ts';
import { modelFor, toolTokens } from '../../budget/estimate.ts';
import type { Catalog } from '../../model/catalog.ts';
import { labelOf, type Entry } from '../../model/entry.ts';
import { KEYWORDS, TYPE_NAMES } from '../../schema/keywords.ts';
import { visitFields } from '../../search/fields.ts';
import { partsOf, stemsOf } from '../../search/words.ts';
import { valueAt } from '../../shared/json.ts';
import { thousands } from '../../shared/prose.ts';
import type { Span } from '../../shared/span.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { mentionAt, ownersOf } from './mentions.ts';
import { shapeAt } from './vocabulary.ts';

const MAX_WORDS = 30;

export function hover(
  workspace: Workspace,
  document: Document,
  offset: number,
): { markdown: string; span: Span } | undefined {
  if (document.role === 'other' || document.refusal) return undefined;
  const mention = mentionAt(document, offset);
  const [owner] = mention ? ownersOf(workspace, mention) : [];
  if (mention && owner)
    return { markdown: describeTool(owner.document.catalogHolding(owner.entry), owner.entry), span: mention.span };

  const cursor = document.source.cursorAt?.(offset);
  if (!cursor || cursor.text === '') return undefined;
  const shape = shapeAt(document, cursor, cursor.path);
  const parent = shapeAt(document, cursor, cursor.path.slice(0, -1));
  const isOurKey = cursor.atKey && parent?.type === 'object' && parent.fields !== undefined;
  const isType = cursor.area === 'entry' && cursor.path.join() === 'type';
  const markdown = isOurKey ? shape?.doc : isType ? builtInType(valueAt(cursor.root, cursor.path))?.doc : undefined;
  return markdown ? { markdown, span: cursor.token } : undefined;
}

function describeTool(catalog: Catalog, entry: Entry): string {
  const title = `**${asText(labelOf(entry))}**`;
  const state = entry.loading === 'deferred' ? 'deferred' : 'loaded up front';
  if (entry.builtIn) return `${title} · ${state}\n\n${entry.builtIn.doc}`;

  const model = modelFor(catalog);
  const when = !catalog.hasFlagFor(entry)
    ? ''
    : entry.loading === 'deferred'
      ? ', paid only once a search returns it'
      : ', paid in every request';
  const counts = new Map<string, number>();
  visitFields(entry.tool, (text, kind) => {
    if (
      kind === 'schema' &&
      (KEYWORDS.has(text) || TYPE_NAMES.includes(text) || text === 'input_schema' || text === 'name')
    )
      return;
    for (const stem of stemsOf(text.slice(0, 10_000))) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  });
  const words = [...counts]
    .slice(0, MAX_WORDS)
    .map(([stem, count]) => asText(stem.slice(0, 130)) + (count > 1 ? ` ×${count}` : ''));
  const unindexed = partsOf(entry.name ?? '').filter((part) => stemsOf(part).some((stem) => !counts.has(stem)));
  return [
    catalog.hasFlagFor(entry) ? `${title} · ${state}` : title,
    `${entry.unknown.length > 0 ? 'Only part of it can be read: at least' : 'About'} ${thousands(toolTokens(entry.tool, model))} tokens on ${asText(model.id)}${when}.`,
    `BM25 indexes, beside the schema's keywords: ${words.join(', ')}${counts.size > MAX_WORDS ? `, and ${thousands(counts.size - MAX_WORDS)} more` : ''}`,
    ...(unindexed.length > 0
      ? [`Only inside the name, and so not searchable: ${unindexed.map(asText).join(', ')}`]
      : []),
  ].join('\n\n');
}

/** Markdown lets any ASCII punctuation be escaped, which leaves it no links, images or markup. */
function asText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/\s+/g, ' ');
}
