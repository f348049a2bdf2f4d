import { spawnSync } from 'node:child_process';

export const CLI = 'dist/toolwright.cjs';

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat(times: number, measure: (round: number) => number | Promise<number>): Promise<number[]> {
  const results: number[] = [];
  for (let round = 0; round < times; round++) results.push(await measure(round));
  return results;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** Exit code 1 is a linter that found something. */
export function timeProcess(...args: string[]): Promise<number> {
  return timed(() => {
    const { status, stderr } = spawnSync(process.execPath, args, {
      maxBuffer: Infinity,
      env: { PATH: process.env.PATH },
    });
    if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} failed: ${String(stderr)}`);
  });
}

export function figure(value: number, unit = 'ms'): string {
  return `${value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString('en')} ${unit}`;
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeading(...cells: string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

export function compare(
  measure: string,
  ours: number,
  yardstick: string,
  theirs: number,
  target: number,
  unit = 'ms',
): void {
  const ratio = theirs / ours;
  const phrase = (times: number): string =>
    times >= 1 ? `${times.toFixed(1)}× better` : `${(1 / times).toFixed(1)}× its time`;
  printRow(
    measure,
    figure(ours, unit),
    `${yardstick} ${figure(theirs, unit)}`,
    phrase(ratio),
    phrase(target).replace('.0', ''),
    ratio >= target ? 'met' : '**missed**',
  );
}
