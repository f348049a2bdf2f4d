import * as fc from 'fast-check';

/** A multiple of the usual number of cases. It is rounded, since fast-check never ends a fractional number of runs. */
export function runsTimes(factor) {
  return { numRuns: Math.max(1, Math.round(fc.readConfigureGlobal().numRuns * factor)) };
}
