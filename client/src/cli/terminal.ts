import { fstatSync, writeFileSync } from 'node:fs';
import { createColors } from 'picocolors';
import { memoizeLast } from '../../../server/src/shared/memo.ts';
import { thousands } from '../../../server/src/shared/prose.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import { describeSystemError } from '../../../server/src/shared/system-error.ts';

export const FAULTS_FOUND = 1;
export const CANNOT = 2;

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
// A pipe has no `isTTY` at all, and given `undefined` picocolors would decide for itself, in favour of colour in CI.
const isTerminal = process.stdout.isTTY ? TERM !== 'dumb' : false;
export const colors = createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isTerminal));

/** Control and direction characters, and the marks that start a command to a CI runner. */
const ACTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]|(?<=#)#(?=\[|vso\[)|(?<=^\s{0,99}):(?=:)/gu;

export function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Every piece of a user's text goes through this before it is printed. */
export function inert(text: string): string {
  return /[^ -~]|##|::/.test(text) ? text.replace(ACTIVE, escape) : text;
}

export function print(lines: readonly string[]): void {
  if (lines.length > 0) writeOutput(`${lines.join('\n')}\n`);
}

export function writeOutput(data: string | Buffer): void {
  const { fd } = process.stdout;
  // Node's stream for a file takes a short write on a full disk for success.
  if (!fstatSync(fd).isFile()) return void process.stdout.write(data);
  try {
    writeFileSync(fd, data);
  } catch (error) {
    throw new Error(describeOutputError(error), { cause: error });
  }
}

/** A reader such as `head` may leave early. The work goes on, so that files are written and the exit code is right. */
export function watchOutput(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(describeOutputError(error));
  });
  process.stderr.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') exitWith(CANNOT);
  });
}

function describeOutputError(error: unknown): string {
  return `The output could not be written: ${describeSystemError(error)}.`;
}

export function toJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(
    /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#\[|#vso\[)/g,
    escape,
  );
}

let isStatusShown = false;

/** A line on a terminal that the next status or note replaces. An empty one clears it. */
export function showStatus(status: string): void {
  if (!process.stderr.isTTY || TERM === 'dumb' || !(status || isStatusShown)) return;
  process.stderr.write(`\r\x1b[K${status}`);
  isStatusShown = status !== '';
}

export function note(message: string): void {
  showStatus('');
  process.stderr.write(`${inert(message)}\n`);
}

export function exitWith(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

/** Reports something that could not be done. The command may go on with the rest. */
export function fail(message: string): void {
  note(`toolwright: ${message}`);
  exitWith(CANNOT);
}

/** Ctrl+C asks the work to stop and to report what it has. A second one ends the process. */
export const interruption = memoizeLast((): AbortSignal => {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => controller.abort());
  return controller.signal;
});

/** Columns of text; those named in `numeric` are set flush right. */
export function table(rows: readonly string[][], numeric: readonly number[] = []): string[] {
  const widths = rows.reduce<number[]>(
    (most, row) => row.map((cell, column) => Math.max(most[column] ?? 0, cell.length)),
    [],
  );
  return rows.map((row) =>
    `  ${row.map((cell, column) => (numeric.includes(column) ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!))).join('  ')}`.trimEnd(),
  );
}

/** The line under a table that is cut short, if it is. */
export function moreRows(hidden: number): string[] {
  return hidden > 0 ? [colors.dim(`  and ${thousands(hidden)} more; --format json lists all`)] : [];
}

export function orThrow<Result extends object>(outcome: Result | Refusal): Result {
  if ('refused' in outcome) throw new Error(outcome.refused);
  return outcome;
}
