// The fixes that take a call or a result out of a history.
import type { Catalog } from '../../model/catalog.ts';
import { inRequest } from '../../model/request.ts';
import { turnsOf, type TurnBlock } from '../../model/turns.ts';
import { asArray, valueAt, type Json, type Path } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import type { Fix } from '../rule.ts';
import { conversationIn, pairingFaultsIn } from './conversation.ts';
import { mayAnswerACall, messageOf } from './loose-ends.ts';

export function removalFixes(catalog: Catalog, block: TurnBlock): Fix[] {
  const ofRepeat = repeatFixesIn(catalog).get(block);
  if (ofRepeat) return [ofRepeat];
  const isResult = block.kind.endsWith('result');
  if ((isResult && mayAnswerACall(catalog, block)) || soleBlocksOfNeededTurns(catalog).has(block)) return [];
  // The API takes no empty message, so the last block takes its message along.
  const isAlone = sizeOfMessage(catalog, messageOf(block)) === 1;
  return [
    {
      title: `Remove this ${isResult ? 'result' : 'call'}${isAlone ? ' and its message' : ''}`,
      needsAuthor: true,
      changes: [{ op: 'remove', path: inRequest(catalog, ...(isAlone ? block.path.slice(0, -2) : block.path)) }],
    },
  ];
}

function sizeOfMessage(catalog: Catalog, index: number): number {
  return asArray(valueAt(conversationIn(catalog), ['messages', index, 'content'])).length;
}

/** A turn can go only from between two that then merge. Without any other, the history would open or end wrongly. */
const soleBlocksOfNeededTurns = memoize(
  (catalog: Catalog) =>
    new Set(
      turnsOf(conversationIn(catalog)!).flatMap(({ blocks }, index, turns) => {
        const role = turns[index - 1]?.role;
        return blocks.length === 1 && (role === undefined || role !== turns[index + 1]?.role) ? blocks : [];
      }),
    ),
);

/** The exact repeats of a message share one fix, and so do all the messages that hold nothing else. */
const repeatFixesIn = memoize((catalog: Catalog) => {
  const fixes = new Map<TurnBlock, Fix>();
  const share = (repeats: readonly TurnBlock[], batch: string, list: Path, keys: readonly number[]): void => {
    const fix: Fix = {
      title: repeats.length === 1 ? 'Remove this repeated result' : `Remove ${repeats.length} repeated results`,
      batch,
      changes: [{ op: 'prune', path: inRequest(catalog, ...list), keys }],
    };
    for (const block of repeats) fixes.set(block, fix);
  };
  const ofWholeMessages: TurnBlock[][] = [];
  for (const [index, repeats] of Map.groupBy(exactRepeatsIn(catalog), messageOf)) {
    if (repeats.length === sizeOfMessage(catalog, index)) ofWholeMessages.push(repeats);
    else
      share(
        repeats,
        'repeated blocks',
        ['messages', index, 'content'],
        repeats.map(({ path }) => Number(path.at(-1))),
      );
  }
  share(
    ofWholeMessages.flat(),
    'repeated messages',
    ['messages'],
    ofWholeMessages.map(([block]) => messageOf(block!)),
  );
  return fixes;
});

function exactRepeatsIn(catalog: Catalog): TurnBlock[] {
  const repeated = new Set(pairingFaultsIn(catalog).flatMap(({ is, block }) => (is === 'repeated' ? block : [])));
  return turnsOf(conversationIn(catalog)!).flatMap(({ blocks }) => {
    const results = blocks.filter(({ kind }) => kind === 'result');
    return [...Map.groupBy(results, ({ fields }) => JSON.stringify(fields)).values()]
      .flatMap((alike) => alike.slice(1))
      .filter((block) => repeated.has(block) && !mayBeRounded(block.fields) && !mayAnswerACall(catalog, block));
  });
}

/** Two long numbers that differ as they are written can be read as one. Up to 15 digits are always told apart. */
function mayBeRounded(value: Json | undefined): boolean {
  if (typeof value === 'number') return !(Math.abs(value) < 1e15) || Number(value.toPrecision(15)) !== value;
  return typeof value === 'object' && value !== null && Object.values(value).some(mayBeRounded);
}
