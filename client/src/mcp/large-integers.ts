// The client parses JSON itself, which would round a bound such as 2^63 - 1. So those pass through it as strings.
import { randomUUID } from 'node:crypto';

const MARK = `${randomUUID()}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<=^|[\s:,[])-?\d{16,}(?=$|[\s,\]}])/g;

/** For whole lines of JSON. */
export function wrapLargeIntegers(json: string): string {
  return json.replace(STRING_OR_LONG_INTEGER, (token) =>
    token.startsWith('"') || Number.isSafeInteger(Number(token)) ? token : `"${MARK}${token}"`,
  );
}

export function unwrapLargeIntegers(json: string): string {
  return json.replace(MARKED, '$1');
}
