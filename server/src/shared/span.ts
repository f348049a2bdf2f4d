/** Offsets in UTF-16 code units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A source that reads several files says which one it means. */
export interface Place extends Span {
  file?: string | undefined;
  /** What it stands for is not written there, so other things may stand there too. */
  isNearby?: boolean | undefined;
}

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export function shiftSpan({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}
