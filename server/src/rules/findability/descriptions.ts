import type { Entry } from '../../model/entry.ts';
import { isAscii, partsOf, stemOf, UNSPACED_SCRIPT, wordsOf } from '../../search/words.ts';
import { plural } from '../../shared/prose.ts';

export const FEW_WORDS = 5;
/** Under `FEW_WORDS`, this many that are no filler still make a statement, as "Add two numbers." does. */
export const TELLING_WORDS = 3;
export const ENOUGH_WORDS = 8;

const PLACEHOLDER = /^\W*(?:(?:TODO|TBD|FIXME|XXX)\b|[Ll]orem ipsum)/;
const STAND_IN =
  /^\W*(?:todo|tbd|n\/?a|none|null|undefined|placeholder|not (?:yet )?(?:written|documented|implemented)(?: yet)?|(?:no |tool |a |your |add |enter )?(?:tool )?description(?: (?:provided|available|here|goes here|of (?:the|this) tool(?: goes here)?))?)?\W*$/i;
/** Words that turn a name into a sentence without telling any more. */
const FILLER = /^(an?|the|this|that|its?|is|of|to|for|in|on|by|and|with|s|tool|function|use[ds]?)$/;
/** Matches far faster than splitting into words by the Unicode tables, and settles nearly every description. */
const PLAIN_WORD = /[a-z\d]\S*/gi;

/** Counts up to `ENOUGH_WORDS`. Two Chinese or Japanese characters pass for a word. */
export function countWords(text: string): number {
  let count = 0;
  PLAIN_WORD.lastIndex = 0;
  while (count < ENOUGH_WORDS && PLAIN_WORD.test(text)) count++;
  if (count === ENOUGH_WORDS || isAscii(text)) return count;
  const lengths = wordsOf(text.slice(0, 500)).map((word) =>
    UNSPACED_SCRIPT.test(word) ? Math.ceil(word.length / 2) : 1,
  );
  return Math.min(
    lengths.reduce((sum, length) => sum + length, 0),
    ENOUGH_WORDS,
  );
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
  const shortfall = shortfallOf(name, description);
  return shortfall && `has a description ${shortfall}`;
}

/** How a text tells too little, in words that can follow "a description". */
export function shortfallOf(name: string, text: string): string | undefined {
  if (text.length < 2 * name.length + 30 && onlyRepeats(name, text)) return 'that only repeats its name';
  const words = countWords(text);
  if (words >= FEW_WORDS) return undefined;
  const fillers = text.split(/\s+/).filter((word) => FILLER.test(word.toLowerCase().replace(/\.$/, '')));
  return words - fillers.length < TELLING_WORDS ? `of only ${plural(words, 'word')}` : undefined;
}

function onlyRepeats(name: string, description: string): boolean {
  const lowerName = name.toLowerCase();
  const isNew = (word: string): boolean => !FILLER.test(word);
  // A stem keeps the start of its word, so most descriptions are cleared without stemming.
  if (
    !isAscii(description) ||
    description
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.some((word) => !lowerName.includes(word.slice(0, 3)) && isNew(word))
  )
    return false;
  const nameStems = new Set(partsOf(name).map((part) => stemOf(part) ?? part));
  return partsOf(description).every((word) => !isNew(word) || nameStems.has(stemOf(word) ?? word));
}
