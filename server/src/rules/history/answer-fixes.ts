// The fixes that give a call a result.
import type { Catalog } from '../../model/catalog.ts';
import type { Change } from '../../model/change.ts';
import { inRequest } from '../../model/request.ts';
import { isConverseBlock, turnsOf, type Turn, type TurnBlock } from '../../model/turns.ts';
import { valueAt, type JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote } from '../../shared/prose.ts';
import type { Fix } from '../rule.ts';
import { conversationIn, pairingFaultsIn, placeOf } from './conversation.ts';
import { calledIdsIn, mayHaveAResult, messageOf } from './loose-ends.ts';

const INTERRUPTED = 'The call was interrupted.';

/** A result that names another call of the history is that call's, however late it comes. */
export function pairingFixes(catalog: Catalog, result: TurnBlock, call: TurnBlock): Fix[] {
  if (calledIdsIn(catalog).has(result.id) || blocksOutOfPlace(catalog).has(result)) return [];
  return [
    {
      title: `Make the result at ${placeOf(result)} answer ${quote(call.id)}`,
      needsAuthor: true,
      changes: [{ op: 'set', path: inRequest(catalog, ...result.path, ...result.idPath), value: call.id! }],
    },
  ];
}

/** A result is no answer where it stands behind the user's words. */
const blocksOutOfPlace = memoize(
  (catalog: Catalog) =>
    new Set(
      turnsOf(conversationIn(catalog)!).flatMap(({ blocks }) => {
        const words = blocks.findIndex(({ kind, type }) => kind === 'other' && type !== 'cachePoint');
        return words < 0 ? [] : blocks.slice(words);
      }),
    ),
);

/** One fix answers all the calls that a turn leaves unanswered. */
export function interruptionFixes(catalog: Catalog, reply: Turn): Fix[] {
  return fixesByReply(catalog).get(reply) ?? [];
}

const fixesByReply = memoize((catalog: Catalog) => {
  const callsByReply = new Map<Turn, TurnBlock[]>();
  let latest: Turn | undefined;
  for (const fault of pairingFaultsIn(catalog)) {
    if (fault.is === 'unanswered' && fault.reply) {
      latest = fault.reply;
      if (!callsByReply.has(latest)) callsByReply.set(latest, []);
      callsByReply.get(latest)!.push(fault.block);
    } else if (fault.is === 'unfinished' && latest && messageOf(fault.block) < latest.first) {
      // While a server call is pending, the API takes no result beside the user's words.
      callsByReply.delete(latest);
    }
  }
  return new Map(
    Array.from(callsByReply, ([reply, calls]) => [
      reply,
      calls.some((call) => mayHaveAResult(catalog, call)) ? [] : [interruptionFix(catalog, reply, calls)],
    ]),
  );
});

function interruptionFix(catalog: Catalog, { first, blocks }: Turn, calls: readonly TurnBlock[]): Fix {
  const isConverse = isConverseBlock(calls[0]!);
  const values = calls.map(({ id }): JsonObject =>
    isConverse
      ? { toolResult: { toolUseId: id, content: [{ text: INTERRUPTED }] } }
      : { type: 'tool_result', tool_use_id: id, is_error: true, content: INTERRUPTED },
  );
  const content = valueAt(conversationIn(catalog), ['messages', first, 'content']);
  const path = inRequest(catalog, 'messages', first, 'content');
  // Results come before all else in their turn.
  const other = blocks.findIndex((block) => block.kind !== 'result' || messageOf(block) !== first);
  const insertion: Change = { op: 'insert', path, at: other < 0 ? blocks.length : other, values };
  const toTextBlock: Change[] = [
    { op: 'wrap', path, key: 'text' },
    ...(isConverse ? [] : [{ op: 'set' as const, path: [...path, 'type'], value: 'text' }]),
    { op: 'wrap', path },
  ];
  return {
    title:
      calls.length === 1
        ? 'Add a result that says the call was interrupted'
        : `Add results that say the ${calls.length} calls were interrupted`,
    batch: 'answers',
    changes: content
      ? [...(Array.isArray(content) ? [] : toTextBlock), insertion]
      : [{ op: 'set', path, value: values }],
  };
}
