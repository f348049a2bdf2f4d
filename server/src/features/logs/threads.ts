// Works out which logged message follows which, from the ids that they carry.
import { USER_SPEAKS, type Pause, type Step } from './turn.ts';

/** What a log says about where a request or a message belongs. */
export interface Ties {
  /** The ids that a request shares with its response, each as `KIND=VALUE`, the most specific first. */
  request: readonly string[];
  conversation: string | undefined;
  /** A line of a transcript has an id, and names the line before it. */
  uuid: string | undefined;
  parent: string | undefined;
  time: number | undefined;
  file: string;
  /** The record's number in its file. */
  position: number;
}

/** A part of a conversation that was logged by itself. */
export interface Piece extends Ties {
  steps: readonly Step[];
  /** A request has no steps left to follow, only the state in which its history ends. */
  pause: Pause | undefined;
  messageId: string | undefined;
  endsTurn: boolean;
}

/** The pieces that follow each piece. Those under `undefined` follow nothing that the log holds. */
export function thread(pieces: readonly Piece[]): Map<Piece | undefined, Piece[]> {
  const byUuid = indexBy(pieces, ({ uuid }) => (uuid === undefined ? [] : [uuid]));
  const requests = indexBy(pieces, ({ pause, request }) => (pause ? request : []));
  const kinds = new Set(requests.keys().map(kindOf));
  // A plain `id` may only number the lines, so it says nothing unless it matches.
  kinds.delete('id');
  const before = new Map<Piece, Piece | undefined>();
  const inConversations: Piece[] = [];

  for (const piece of pieces) {
    const original = piece.uuid === undefined ? undefined : byUuid.get(piece.uuid);
    const requestId = piece.pause ? undefined : piece.request.find((id) => requests.has(id) || kinds.has(kindOf(id)));
    if (original && !piece.pause)
      before.set(original, piece.parent === undefined ? undefined : byUuid.get(piece.parent));
    else if (requestId !== undefined) before.set(piece, requests.get(requestId));
    else if (piece.conversation === undefined) before.set(piece, undefined);
    else inConversations.push(piece);
  }
  for (const conversation of Map.groupBy(inConversations, (piece) => piece.conversation).values())
    for (const [piece, previous] of inSequence(conversation)) before.set(piece, previous);
  breakCircles(before);
  return Map.groupBy(before.keys(), (piece) => before.get(piece));
}

function kindOf(id: string): string {
  return id.slice(0, id.indexOf('='));
}

/** A record may be logged twice. An id that is on records that differ identifies none of them. */
function indexBy(pieces: readonly Piece[], idsOf: (piece: Piece) => readonly string[]): Map<string, Piece | undefined> {
  const index = new Map<string, Piece | undefined>();
  for (const piece of pieces)
    for (const id of idsOf(piece)) {
      const first = index.get(id);
      if (!index.has(id)) index.set(id, piece);
      else if (first && (first.parent !== piece.parent || outline(first) !== outline(piece))) index.set(id, undefined);
    }
  return index;
}

function outline({ steps, pause }: Piece): string {
  return (pause ? [...pause.asked, ...pause.answered] : steps)
    .map((step) => {
      if (step === USER_SPEAKS) return step;
      return 'answers' in step ? step.answers : `${step.id} ${step.name} ${step.search?.text}`;
    })
    .join('\n');
}

/** Within one conversation only times tell the order, or failing those each file by itself. */
function* inSequence(pieces: Piece[]): Generator<[Piece, Piece | undefined]> {
  const isTimed = pieces.every(({ time }) => time !== undefined);
  const runs = isTimed ? [pieces] : Map.groupBy(pieces, ({ file }) => file).values();
  for (const run of runs) {
    const seen = new Set<string>();
    let previous: Piece | undefined;
    let haveRequestsOverlapped = false;
    for (const piece of run.sort((a, b) => (isTimed ? a.time! - b.time! : 0) || a.position - b.position)) {
      const content = outline(piece);
      if (piece.pause)
        haveRequestsOverlapped =
          previous?.pause !== undefined && (haveRequestsOverlapped || outline(previous) !== content);
      else if (content !== '' && content !== USER_SPEAKS) {
        if (seen.has(content)) continue;
        seen.add(content);
      }
      // A log of responses does not show the user speaking, only that Claude had finished.
      const isNewTurn = previous?.endsTurn && previous.messageId !== piece.messageId;
      yield [piece, piece.pause || isNewTurn || haveRequestsOverlapped ? undefined : previous];
      previous = piece;
    }
  }
}

/** Lines that name each other as parents would be reached from no start. */
function breakCircles(before: Map<Piece, Piece | undefined>): void {
  const reachedFrom = new Map<Piece, Piece>();
  for (const start of before.keys()) {
    let piece: Piece | undefined = start;
    for (; piece && !reachedFrom.has(piece); piece = before.get(piece)) reachedFrom.set(piece, start);
    if (piece && reachedFrom.get(piece) === start) before.set(piece, undefined);
  }
}
