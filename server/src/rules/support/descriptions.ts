import type { Entry } from '../../catalog/entry.ts';
import { plural } from '../../prose.ts';
import { partsOf, stemOf, UNSPACED_SCRIPT, wordsOf } from '../../search/words.ts';

export const FEW_WORDS = 5;
export const ENOUGH_WORDS = 8;

const PLACEHOLDER = /^\W*(?:(?:TODO|TBD|FIXME|XXX)\b|[Ll]orem ipsum)/;
const STAND_IN =
  /^\W*(?:todo|tbd|n\/?a|none|null|undefined|placeholder|(?:no |tool |a |your |add |enter )?(?:tool )?description(?: (?:provided|available|here|goes here|of (?:the|this) tool(?: goes here)?))?)?\W*$/i;
const FILLER = new Set(['tool', 'function', 'use']);
/** Spares most descriptions from being split into words. */
const SURELY_ENOUGH = /^(?:\w\S* ){8}/;

/** Counts up to `ENOUGH_WORDS`. Two Chinese or Japanese characters pass for a word. */
export function countWords(text: string): number {
  if (SURELY_ENOUGH.test(text)) return ENOUGH_WORDS;
  const count = wordsOf(text.slice(0, 500)).reduce(
    (sum, word) => sum + (UNSPACED_SCRIPT.test(word) ? Math.ceil(word.length / 2) : 1),
    0,
  );
  return Math.min(count, ENOUGH_WORDS);
}

/** What is wrong with a description, as the predicate of a sentence. */
export function weaknessOf({ name = '', description, tool }: Entry): string | undefined {
  if (description === undefined) return tool.description === undefined ? 'has no description' : undefined;
  if (description.trim() === '') return 'has an empty description';
  if (
    PLACEHOLDER.test(description) ||
    (description.length < 60 && /^[ -~]*$/.test(description) && STAND_IN.test(description))
  )
    return 'has a placeholder for a description';
  if (description.length < 2 * name.length + 30 && onlyRepeats(name, description))
    return 'has a description that only repeats its name';
  const words = countWords(description);
  return words < FEW_WORDS ? `has a description of only ${plural(words, 'word')}` : undefined;
}

function onlyRepeats(name: string, description: string): boolean {
  const lowerName = name.toLowerCase();
  let nameStems: Set<string | undefined> | undefined;
  return partsOf(description).every((word) => {
    const stem = stemOf(word);
    if (stem === undefined || FILLER.has(stem)) return true;
    return lowerName.includes(stem.slice(0, 2)) && (nameStems ??= new Set(partsOf(name).map(stemOf))).has(stem);
  });
}
