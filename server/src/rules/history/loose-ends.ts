// Whether a result without a call may belong to a call without a result. Only the author can tell if it does.
import type { Catalog } from '../../model/catalog.ts';
import { toolBlocksOf, turnsOf, type TurnBlock } from '../../model/turns.ts';
import { memoize } from '../../shared/memo.ts';
import { conversationIn, pairingFaultsIn } from './conversation.ts';

export function mayAnswerACall(catalog: Catalog, result: TurnBlock): boolean {
  const { firstCall, callIds } = looseEndsIn(catalog);
  return firstCall <= messageOf(result) || callIds.has(result.id);
}

export function mayHaveAResult(catalog: Catalog, call: TurnBlock): boolean {
  const { lastResult, resultIds } = looseEndsIn(catalog);
  return messageOf(call) <= lastResult || resultIds.has(call.id);
}

export function messageOf({ path }: TurnBlock): number {
  return Number(path[1]);
}

/** The ids of all calls, with or without a result. */
export const calledIdsIn = memoize(
  (catalog: Catalog) =>
    new Set(toolBlocksOf(conversationIn(catalog)!).flatMap(({ kind, id }) => (kind.endsWith('call') ? [id] : []))),
);

const looseEndsIn = memoize((catalog: Catalog) => {
  const conversation = conversationIn(catalog)!;
  const atFault = pairingFaultsIn(catalog).map((fault) =>
    fault.is === 'beside a pending call' ? fault.call : fault.block,
  );
  const calls = [
    ...atFault.filter(({ kind }) => kind.endsWith('call')),
    ...turnsOf(conversation).flatMap(({ blocks }) => callsThatRepeatAnId(blocks)),
  ];
  const results = [
    ...atFault.filter(({ kind }) => kind === 'result'),
    // After a template's slot, these are not at fault.
    ...toolBlocksOf(conversation).filter(({ kind, id }) => kind === 'result' && !calledIdsIn(catalog).has(id)),
  ];
  return {
    firstCall: calls.reduce((first, call) => Math.min(first, messageOf(call)), Infinity),
    lastResult: results.reduce((last, result) => Math.max(last, messageOf(result)), -1),
    callIds: new Set(calls.map(({ id }) => id)),
    resultIds: new Set(results.map(({ id }) => id)),
  };
});

function callsThatRepeatAnId(blocks: readonly TurnBlock[]): TurnBlock[] {
  const calls = blocks.filter(({ kind }) => kind === 'call');
  return [...Map.groupBy(calls, ({ id }) => id).values()].flatMap((alike) => alike.slice(1));
}
