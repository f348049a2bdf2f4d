import { nameOf, type Entry } from '../../model/entry.ts';
import { memoize } from '../../shared/memo.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { otherTool, tool } from '../samples.ts';
import { FEW_WORDS } from './descriptions.ts';

/** In a shorter description, one word is the whole difference between two tools. */
const LONG_ENOUGH = 12;

const wordsIn = ({ description = '' }: Entry): Set<string> => new Set(description.toLowerCase().match(/[^\s.,;:]+/g));

/** Two sets that differ by one word share the fingerprint that leaves that word out. Small integers are the fastest keys. */
const fingerprintsOf = memoize((entry: Entry): number[] => {
  const hashes = Array.from(wordsIn(entry), hash);
  const whole = hashes.reduce((sum, value) => sum ^ value, 0);
  if (hashes.length < FEW_WORDS) return [];
  return hashes.length < LONG_ENOUGH ? [whole] : [whole, ...hashes.map((value) => whole ^ value)];
});

export const similarDescription: Rule = {
  id: 'similar-description',
  severity: 'hint',
  summary: 'Two descriptions have the same words, or long ones differ by a single word.',
  why: 'This did not predict missed searches, but a search returns both and Claude may pick the wrong one.',
  evidence: EVIDENCE.searchModel,
  fixability: 'none',
  isAbout: 'catalog',
  samples: { bad: [tool(), tool({ name: 'track_order' })], good: [tool(), otherTool()] },
  *checkWithIndex({ catalog, ownsCatalog, report }): Generator<void> {
    const firstWith = new Map<number, Entry>();
    for (const entry of ownsCatalog ? catalog.entries : []) {
      yield;
      let twin: Entry | undefined;
      for (const fingerprint of fingerprintsOf(entry)) {
        const earlier = firstWith.get(fingerprint);
        if (!earlier) firstWith.set(fingerprint, entry);
        else if (!twin && differByAWord(entry, earlier)) twin = earlier;
      }
      if (twin && twin.name !== entry.name)
        report({
          entry,
          path: ['description'],
          message: `${nameOf(entry)} is described almost like ${nameOf(twin)}. Say when to use which.`,
        });
    }
  },
};

/** Rules out a fingerprint that is shared by chance. */
function differByAWord(a: Entry, b: Entry): boolean {
  const others = wordsIn(b);
  return [...wordsIn(a)].filter((word) => !others.has(word)).length <= 1;
}

function hash(word: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) value = Math.imul(value ^ word.charCodeAt(at), 0x01000193);
  return value >> 1;
}
