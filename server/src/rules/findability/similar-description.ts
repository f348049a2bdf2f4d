import type { Entry } from '../../catalog/entry.ts';
import { memoize } from '../../catalog/memo.ts';
import type { Rule } from '../rule.ts';
import { FEW_WORDS } from '../support/descriptions.ts';
import { otherTool, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

/** In a shorter description, one word is the whole difference between two tools. */
const LONG_ENOUGH = 12;

const fingerprintsOf = memoize(({ description = '' }: Entry): number[] => {
  const hashes = [...new Set(description.toLowerCase().match(/[^\s.,;:]+/g))].map(hash);
  const whole = hashes.reduce((sum, value) => sum + value, 0);
  if (hashes.length < FEW_WORDS) return [];
  // Two sets that differ by one word share the sum that leaves that word out.
  return hashes.length < LONG_ENOUGH ? [whole] : [whole, ...hashes.map((value) => whole - value)];
});

export const similarDescription: Rule = {
  id: 'similar-description',
  severity: 'hint',
  summary: 'Two descriptions have the same words, or long ones differ by a single word.',
  why: 'This did not predict missed searches, but a search returns both and Claude may pick the wrong one.',
  source: SOURCES.searchModel,
  samples: { bad: [tool(), tool({ name: 'track_order' })], good: [tool(), otherTool()] },
  *checkWithIndex({ catalog, ownsCatalog, report }): Generator<void> {
    const firstWith = new Map<number, Entry>();
    for (const [position, entry] of ownsCatalog ? catalog.entries.entries() : []) {
      yield;
      let twin: Entry | undefined;
      for (const fingerprint of fingerprintsOf(entry)) {
        const earlier = firstWith.get(fingerprint);
        if (earlier) twin ??= earlier;
        else firstWith.set(fingerprint, entry);
      }
      if (twin && twin.name !== entry.name)
        report({
          entry: position,
          path: ['description'],
          message: `${nameOf(entry)} is described almost like ${nameOf(twin)}. Say when to use which.`,
        });
    }
  },
};

/** 40 bits, so that thousands of them add up exactly. */
function hash(word: string): number {
  let low = 0x811c9dc5;
  let high = 0;
  for (let at = 0; at < word.length; at++) {
    low = Math.imul(low ^ word.charCodeAt(at), 0x01000193);
    high = (high * 31 + word.charCodeAt(at)) & 0xff;
  }
  return high * 2 ** 32 + (low >>> 0);
}
