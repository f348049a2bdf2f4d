export interface Refusal {
  refused: string;
}

/** Thrown from deep inside an edit, to give it up. */
export class Obstacle extends Error {}

export function unlessObstructed<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Obstacle) return { refused: error.message };
    throw error;
  }
}
