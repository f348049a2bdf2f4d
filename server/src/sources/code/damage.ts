import type { Damage } from '../../text/changes.ts';

const BLOCK = 1024;

/** The one stretch in which two texts differ. */
export function damageBetween(before: string, after: string): Damage {
  const shorter = Math.min(before.length, after.length);
  const growth = after.length - before.length;
  let start = 0;
  // Whole blocks compare much faster than their characters.
  while (start + BLOCK <= shorter && before.slice(start, start + BLOCK) === after.slice(start, start + BLOCK))
    start += BLOCK;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let end = before.length;
  while (
    Math.min(end, end + growth) - BLOCK >= start &&
    before.slice(end - BLOCK, end) === after.slice(end + growth - BLOCK, end + growth)
  )
    end -= BLOCK;
  while (Math.min(end, end + growth) > start && before.charCodeAt(end - 1) === after.charCodeAt(end + growth - 1))
    end--;
  return { start, end, growth };
}
