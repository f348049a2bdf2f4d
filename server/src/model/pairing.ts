// Which calls and results of a conversation do not pair up.
import type { JsonObject } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import { isToolBlock, turnsOf, type Turn, type TurnBlock } from './turns.ts';

export type PairingFault = { block: TurnBlock } & (
  | {
      is: 'unanswered';
      /** Absent if the history ends first. */
      reply: Turn | undefined;
      /** The only result there without a call, if this is the only call without a result. */
      stray: TurnBlock | undefined;
    }
  | { is: 'unasked'; /** As `stray` is. */ unanswered?: TurnBlock | undefined }
  /** A server call that the assistant's turn ends without answering. */
  | { is: 'unfinished' }
  | { is: 'repeated' | 'in the wrong role' }
  | { is: 'answering a server' | 'beside a pending call'; call: TurnBlock }
  | { is: 'before a result'; result: TurnBlock }
);

export const pairingFaultsOf = memoize((request: JsonObject): readonly PairingFault[] => {
  const pairing = new Pairing();
  for (const turn of sinceCompaction(turnsOf(request))) {
    if (turn.role === 'assistant') pairing.readAssistant(turn);
    else if (turn.role === 'user') pairing.readUser(turn);
    else if (turn.role === undefined) pairing.loseTrack();
  }
  return pairing.end();
});

/** The API drops what a summary stands for, and nothing shows that it checks that part first. */
function sinceCompaction(turns: readonly Turn[]): readonly Turn[] {
  const isSummary = ({ type, fields }: TurnBlock): boolean =>
    type === 'compaction' && Boolean(fields.content ?? fields.encrypted_content);
  const index = turns.findLastIndex(({ blocks }) => blocks.some(isSummary));
  const turn = turns[index];
  if (!turn) return turns;
  const rest = { ...turn, blocks: turn.blocks.slice(turn.blocks.findLastIndex(isSummary)) };
  return [rest, ...turns.slice(index + 1)];
}

class Pairing {
  readonly #faults: PairingFault[] = [];
  /** Those that the next user turn must answer. */
  readonly #calls = new Map<string, TurnBlock>();
  /** The server calls that have no result yet. One stays pending while the caller answers the calls beside it. */
  readonly #pending = new Map<string, TurnBlock>();
  /** Those whose result may still come, though it need not: running calls, and server calls that have a fault. */
  readonly #open = new Set<string>();
  /** What could not be told may hold a call, which may be pending or running for any number of turns. */
  #hasGap = false;

  loseTrack(): void {
    this.#calls.clear();
    this.#releasePending();
    this.#hasGap = true;
  }

  readAssistant({ blocks }: Turn): void {
    for (const block of blocks) {
      const { kind, id } = block;
      if (kind === 'other') continue;
      if (kind === 'result') this.#misplace(block);
      else if (kind === 'untold' || id === undefined) this.#passOver(block);
      else if (kind === 'server call') this.#pending.set(id, block);
      else if (kind === 'call') this.#call(block, id);
      else if (!this.#pending.delete(id) && !this.#open.delete(id) && !this.#hasGap)
        this.#faults.push({ is: 'unasked', block });
    }
  }

  readUser(turn: Turn): void {
    const misplaced = turn.blocks.filter((block) => isToolBlock(block) && block.kind !== 'result');
    for (const block of misplaced) this.#misplace(block);
    const results = turn.blocks.filter(({ kind }) => kind === 'result');
    const isWhole = turn.blocks.every(({ kind, id }) => kind !== 'untold' && (kind !== 'result' || id !== undefined));

    const lastAnswer = results.findLast(({ id }) => id !== undefined && this.#calls.has(id));
    const strays = this.#answer(results);
    if (isWhole) this.#reportUnpaired(turn, strays);
    else for (const block of strays) this.#faults.push({ is: 'unasked', block });

    const other = turn.blocks.find(({ kind, type }) => kind === 'other' && type !== 'cachePoint');
    const [call] = this.#pending.values();
    if (call && results.length === 0 && isWhole) {
      for (const block of this.#pending.values()) this.#faults.push({ is: 'unfinished', block });
      this.#releasePending();
    } else if (call && other && results.length > 0) {
      this.#faults.push({ is: 'beside a pending call', block: other, call });
      this.#releasePending();
    } else if (other && lastAnswer && turn.blocks.indexOf(other) < turn.blocks.indexOf(lastAnswer)) {
      this.#faults.push({ is: 'before a result', block: other, result: lastAnswer });
    }
    // An answer that cannot be told may have left its call running.
    if (!isWhole) for (const id of this.#calls.keys()) this.#open.add(id);
    this.#calls.clear();
  }

  /** A server call may end the history, as it does in a paused turn. */
  end(): PairingFault[] {
    for (const block of this.#calls.values())
      this.#faults.push({ is: 'unanswered', block, reply: undefined, stray: undefined });
    return this.#faults;
  }

  /** An id that comes again in a later turn is accepted. */
  #call(block: TurnBlock, id: string): void {
    if (this.#calls.get(id)?.path[1] === block.path[1]) this.#faults.push({ is: 'repeated', block });
    else this.#calls.set(id, block);
  }

  /** Strikes off the calls that are answered, and returns the results that answer none. */
  #answer(results: readonly TurnBlock[]): TurnBlock[] {
    const strays: TurnBlock[] = [];
    const ended = new Set<string>();
    for (const block of results) {
      const { id, fields } = block;
      if (id === undefined) continue;
      const call = this.#pending.get(id);
      if (this.#calls.delete(id) || this.#open.delete(id)) (fields.status === 'running' ? this.#open : ended).add(id);
      else if (call) this.#faults.push({ is: 'answering a server', block, call });
      else if (ended.has(id)) this.#faults.push({ is: 'repeated', block });
      else if (!this.#hasGap) strays.push(block);
    }
    return strays;
  }

  #reportUnpaired(reply: Turn, strays: readonly TurnBlock[]): void {
    const calls = [...this.#calls.values()];
    const [stray, unanswered] = calls.length === 1 && strays.length === 1 ? [strays[0], calls[0]] : [];
    for (const block of calls) this.#faults.push({ is: 'unanswered', block, reply, stray });
    for (const block of strays) this.#faults.push({ is: 'unasked', block, unanswered });
  }

  /** Its partner is not at fault as well. */
  #misplace(block: TurnBlock): void {
    this.#faults.push({ is: 'in the wrong role', block });
    if (block.id === undefined) return;
    this.#calls.delete(block.id);
    this.#pending.delete(block.id);
    if (block.kind.endsWith('call')) this.#open.add(block.id);
  }

  /** A block that may be any call, or the result of any server call. */
  #passOver({ kind }: TurnBlock): void {
    if (kind === 'untold' || kind === 'server result') this.#releasePending();
    this.#hasGap ||= kind !== 'server result';
  }

  #releasePending(): void {
    for (const id of this.#pending.keys()) this.#open.add(id);
    this.#pending.clear();
  }
}
