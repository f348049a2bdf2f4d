import { nameOf, type Entry } from '../../model/entry.ts';
import { listOf } from '../../shared/prose.ts';
import { loadFix } from '../deferral/loading-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';

const LARGE = 10;

export const noEverydayTools: Rule = {
  id: 'no-everyday-tools',
  severity: 'info',
  summary: `None of the tools in \`keepLoaded\` is loaded or, without that setting, none of ${LARGE} or more.`,
  why: 'Every task then starts with a search. `toolwright logs` shows which tools are called most.',
  evidence: EVIDENCE.search,
  fixability: 'unsafe',
  isAbout: 'catalog',
  samples: { settings: { keepLoaded: ['track_parcel'] }, bad: [BM25, tool(DEFERRED)], good: [BM25, tool()] },
  checkCatalog({ catalog, settings: { keepLoaded, isKept }, report }): void {
    const [searchTool] = catalog.searchTools;
    if (!searchTool || !catalog.isComplete) return;
    const isEveryday = ({ kind, name }: Entry): boolean => kind === 'custom' && name !== undefined && isKept(name);
    if (keepLoaded.length > 0 && catalog.entries.some((entry) => entry.loading === 'loaded' && isEveryday(entry)))
      return;
    const everyday = keepLoaded.length === 0 ? [] : catalog.entries.filter(isEveryday);
    if (everyday.length === 0 && (catalog.tally.custom.loaded > 0 || catalog.tally.custom.deferred < LARGE)) return;
    const advice =
      everyday.length > 0
        ? listOf(everyday.slice(0, 5).map(nameOf), everyday.length)
        : 'the three to five most used tools';
    report({
      entry: searchTool,
      path: ['name'],
      message: `No everyday tool is loaded, so every task starts with a search. Load ${advice} up front.`,
      fixes: () =>
        everyday.length > 0
          ? [{ title: 'Load the tools in "keepLoaded"', edits: everyday.flatMap((entry) => loadFix(entry).edits!) }]
          : [],
    });
  },
};
