// What a user is told while a call waits. Plain data, so that the panel can show it.

export interface Retry {
  /** The try that comes next, so at least 2. */
  attempt: number;
  maxAttempts: number;
  /** What went wrong, as a sentence without its full stop. */
  cause: string;
  delayMs: number;
}

export function describeRetry({ attempt, maxAttempts, cause, delayMs }: Retry): string {
  return `${cause}. Try ${attempt} of ${maxAttempts} follows in ${describeDuration(delayMs)}.`;
}

export function describeDuration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
