import { nameOf } from '../../model/entry.ts';
import { isHiddenUntilFound, mayBeSearchedByWords } from '../../search/reach.ts';
import { isAscii, UNSPACED_SCRIPT, wordsOf } from '../../search/words.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';
import { FEW_WORDS } from './descriptions.ts';

/** Longer than nearly any single word. */
const UNSPACED_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{6,}/gu;

export const unspacedText: Rule = {
  id: 'unspaced-text',
  severity: 'warning',
  summary: "A deferred tool's description is mostly Chinese or Japanese without spaces.",
  why: 'BM25 splits at white space only, so a whole sentence is one word that no query matches. Add spaced keywords, in English too, or use regex search.',
  evidence: EVIDENCE.searchModel,
  fixability: 'none',
  samples: {
    bad: [BM25, tool({ description: '荷物の現在地と到着予定日を調べます。', ...DEFERRED })],
    good: [BM25, tool({ description: '荷物 追跡 到着 予定 Track a parcel and its arrival.', ...DEFERRED })],
  },
  *checkWithIndex({ catalog, ownsCatalog, report }): Generator<void> {
    if (!ownsCatalog || !mayBeSearchedByWords(catalog)) return;
    for (const entry of catalog.entries) {
      const { description = '' } = entry;
      yield;
      if (!isHiddenUntilFound(catalog, entry) || isAscii(description)) continue;
      const [run] = description.match(UNSPACED_RUN) ?? [];
      const spaced = wordsOf(description).filter((word) => !UNSPACED_SCRIPT.test(word) || word.length < 6);
      if (run === undefined || spaced.length >= FEW_WORDS) continue;
      report({
        entry,
        path: ['description'],
        message: `BM25 cannot match a word inside unspaced text such as ${quote(run.slice(0, 20))}. Add keywords with spaces between them to ${nameOf(entry)}.`,
      });
    }
  },
};
