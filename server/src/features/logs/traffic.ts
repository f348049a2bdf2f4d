// Reads searches and calls out of logged Messages API traffic.
import { readBlock, type Block } from '../../shared/blocks.ts';
import { asArray, asObject, asString, isObject, type Json, type JsonObject } from '../../shared/json.ts';
import type { Search } from '../../shared/search.ts';
import { thread, type Piece, type Ties } from './threads.ts';
import { newUse, NO_NAMES, settle, Turn, USER_SPEAKS, type Pause, type Step, type Use } from './turn.ts';

/** A request's messages, one message, or a request with its response. With neither, it only links a transcript. */
export interface Exchange {
  history?: readonly Json[] | undefined;
  message?: JsonObject | undefined;
}

export interface LoggedSearch extends Pick<Use, 'returned' | 'errorCode' | 'called'> {
  search: Search;
  /** The first tool that was called after it, other than a searcher. */
  nextCall: string | undefined;
}

export interface Findings {
  searches: LoggedSearch[];
  /** How often each tool was called. */
  calls: Map<string, number>;
  apiErrors: Map<string, number>;
  /** Calls that may have come from a search, and results, for which the logs do not show the search. */
  untied: { calls: number; results: number };
}

/** In code points. Any call may prove to be a search, so its text is kept, up to where it is too long to be one. */
const KEPT_TEXT = 501;

/** Takes exchanges in any order. Requests repeat their history, so searches and calls are counted once, by their ids. */
export class Traffic {
  readonly #uses = new Map<string, Use>();
  readonly #standIns = new Map<string, Use>();
  readonly #pieces: Piece[] = [];
  readonly #names = new Map<string, string>();
  readonly #apiErrors = new Map<string, number>();
  readonly #failedRequests = new Set<string>();

  add({ history, message }: Exchange, ties: Ties): void {
    const steps = message ? this.#stepsOf(message) : [];
    if (history) {
      const turn = this.#turn().follow([USER_SPEAKS, ...history.flatMap((each) => this.#stepsOf(each)), ...steps]);
      if (!message && hasIds(ties)) this.#keep(ties, [], turn.pause());
    } else if (hasIds(ties)) this.#keep(ties, steps, undefined, message);
    else this.#turn().follow(steps);
  }

  addError(type: string, requestId: string | undefined): void {
    if (requestId === undefined || !this.#failedRequests.has(requestId)) increment(this.#apiErrors, type);
    if (requestId !== undefined) this.#failedRequests.add(requestId);
  }

  /** Ties together what was logged in pieces. Call it when every log has been read. */
  conclude(): Findings {
    this.#followPieces();
    const uses = [...this.#uses.values()];
    const untiedResults = this.#mergeStandIns(uses);
    const searchers = new Set(uses.filter(({ returned }) => returned?.length).map(({ name }) => name)).add(undefined);
    const searches = uses.filter(({ name }) => searchers.has(name));
    const surfaced = new Set(searches.flatMap(({ returned }) => returned ?? []));
    const calls = new Map<string, number>();
    for (const { name } of uses) if (name !== undefined) increment(calls, name);
    return {
      searches: searches.map((use) => ({
        search: use.search!,
        returned: use.returned,
        errorCode: use.errorCode,
        called: use.called,
        nextCall: skipSearches(use, searchers)?.name,
      })),
      calls,
      apiErrors: this.#apiErrors,
      untied: {
        calls: uses.filter(({ name, isTied }) => name !== undefined && !isTied && surfaced.has(name)).length,
        results: untiedResults,
      },
    };
  }

  #turn(pause?: Pause): Turn {
    return new Turn(this.#standIns, pause);
  }

  #keep(ties: Ties, steps: Step[], pause: Pause | undefined, message?: JsonObject): void {
    const { request, conversation, uuid, parent, time, file, position } = ties;
    const messageId = asString(message?.id);
    const endsTurn = message?.stop_reason === 'end_turn';
    this.#pieces.push({ request, conversation, uuid, parent, time, file, position, steps, pause, messageId, endsTurn });
  }

  #stepsOf(message: Json): Step[] {
    if (!isObject(message)) return [];
    const blocks = asArray(message.content).flatMap((block) => readBlock(block) ?? []);
    if (message.role === 'user' && !blocks.some(({ kind }) => kind === 'call result')) return [USER_SPEAKS];
    const steps = blocks.filter((block) => block.kind !== 'reference').map((block) => this.#stepOf(block));
    return message.role === 'user' && asArray(message.content).some(isSpoken) ? [...steps, USER_SPEAKS] : steps;
  }

  #stepOf(block: Exclude<Block, { kind: 'reference' }>): Step {
    const id = asString(block.id) ?? '';
    if ('returned' in block) {
      const returned = block.returned.length > 0 ? block.returned.map((name) => this.#shared(name)) : NO_NAMES;
      return { answers: id, returned, errorCode: 'error' in block ? block.error?.code : undefined };
    }
    // Some gateways number their ids afresh in each conversation.
    const isCall = block.kind === 'call';
    const words = isCall ? asString(block.input.pattern ?? block.input.query) : block.search.text;
    const key = [id, isCall ? block.name : '', shorten(words ?? '')].join(' ');
    const use =
      this.#uses.get(key) ??
      (isCall ? newUse(id, this.#shared(block.name), searchIn(block.input)) : newUse(id, undefined, block.search));
    this.#uses.set(key, use);
    return use;
  }

  /** One copy of each tool's name, where parsing makes one for every mention. */
  #shared(name: string): string {
    if (!this.#names.has(name)) this.#names.set(name, name);
    return this.#names.get(name)!;
  }

  #followPieces(): void {
    const after = thread(this.#pieces.splice(0));
    const successors = (piece: Piece | undefined): Piece[] => after.get(piece) ?? [];
    const waiting = successors(undefined).map((piece): [Piece, Turn | Pause | undefined] => [piece, piece.pause]);
    for (let entry; (entry = waiting.pop());) {
      const [first, start] = entry;
      const turn = start instanceof Turn ? start : this.#turn(start);
      // A transcript hangs notices, and the result of each parallel call, on that call's line. These are no forks.
      const together = new Set([first]);
      const gather = (belongs: (piece: Piece, before: Piece) => boolean): void => {
        for (const before of together)
          for (const piece of successors(before))
            if (piece.steps.length === 0 || belongs(piece, before)) together.add(piece);
      };
      gather(isSameMessage);
      gather(holdsOnlyResults);
      for (const { steps } of together) turn.follow(steps);

      const branches = [...together].flatMap(successors).filter((piece) => !together.has(piece));
      const goesOn = ({ steps }: Piece): boolean => steps[0] !== USER_SPEAKS;
      const fork = branches.filter(goesOn).length > 1 ? turn.pause() : turn;
      for (const piece of branches) waiting.push([piece, goesOn(piece) ? fork : undefined]);
    }
  }

  /** Gives each result that was logged apart from its search to that search. Returns how many have none. */
  #mergeStandIns(uses: readonly Use[]): number {
    const owners = Map.groupBy(
      uses.filter(({ id }) => this.#standIns.has(id)),
      ({ id }) => id,
    );
    let untied = 0;
    for (const [id, standIn] of this.#standIns) {
      const [use, rival] = owners.get(id) ?? [];
      if (use && !rival) {
        settle(use, standIn);
        use.called = [...new Set([...use.called, ...standIn.called])];
        use.next ??= standIn.next;
      } else if (standIn.returned?.length) untied++;
    }
    return untied;
  }
}

function hasIds({ request, conversation, uuid }: Ties): boolean {
  return request.length > 0 || conversation !== undefined || uuid !== undefined;
}

/** Clients put notes of their own beside results, in tags such as `<system-reminder>`. */
function isSpoken(block: Json): boolean {
  return /^\s*[^\s<]/.test(asString(asObject(block)?.text) ?? '');
}

function isSameMessage(a: Piece, b: Piece): boolean {
  return a.messageId !== undefined && a.messageId === b.messageId;
}

function holdsOnlyResults({ steps, messageId }: Piece): boolean {
  return messageId === undefined && steps.every((step) => step !== USER_SPEAKS && 'answers' in step);
}

function searchIn({ pattern, query, ...others }: JsonObject): Search {
  const text = [pattern, query, ...Object.values(others)].find((value) => typeof value === 'string') ?? '';
  return { mode: text === pattern ? 'regex' : 'bm25', text: shorten(text) };
}

function shorten(text: string): string {
  return text.length > KEPT_TEXT
    ? Array.from(text.slice(0, 2 * KEPT_TEXT))
        .slice(0, KEPT_TEXT)
        .join('')
    : text;
}

/** The first call after a use that is not a search. The searches on the way remember it, so none is passed twice. */
function skipSearches(use: Use, searchers: ReadonlySet<string | undefined>): Use | undefined {
  const passed = new Set<Use>();
  let next: Use | undefined = use;
  for (; next && searchers.has(next.name); next = passed.has(next.next!) ? undefined : next.next) passed.add(next);
  for (const search of passed) search.next = next;
  return next;
}

export function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
