// Searches from logs hold users' own words, and a description is sent with every request and kept in version control.
import { stemOf, stemsOf, UNSPACED_SCRIPT, wordsOf } from '../words.ts';

/** No digit, and nothing that an address, a path or an id is joined with. */
const PLAIN_WORD = /^[\p{L}\p{M}]{2,20}(?:-[\p{L}\p{M}]{2,20})?$/u;
/** A longer run of Chinese or Japanese is a sentence, which the server reads as one word. */
const MAX_UNSPACED_LENGTH = 4;

const STREETS = 'street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|dr|way|place|court|square';
const STREET_STARTS = 'rue|via|viale|calle|avenida|rua|plaza|piazza|ulica';
const STREET_ENDS = 'straße|strasse|weg|gasse|platz|allee|straat|laan|gatan|vej';
const LABELS = 'id|named|called|password|passcode|token|secret|username|login';
/** Stretches that hold a user's values rather than what the user wants done. */
const VALUES = [
  /(?<![\p{L}\p{N}])(?:'[^']{1,80}'|‘[^’]{1,80}’)(?![\p{L}\p{N}])|"[^"]{1,80}"|“[^”]{1,80}”|`[^`]{1,80}`|<[^>]{1,80}>/gu,
  new RegExp(String.raw`\b\d\w{0,5},?(?:\s\p{L}+){1,3}\s(?:${STREETS})\b\.?(?:,?\s\p{L}+){0,3}`, 'giu'),
  new RegExp(
    String.raw`(?:\b\d\w{0,5},?\s(?:${STREET_STARTS})\s|\b(?:${STREET_STARTS})(?:\s\p{L}+){1,4},?\s\d)(?:\S*\s?){0,5}`,
    'giu',
  ),
  new RegExp(String.raw`(?<!\S)\p{L}+(?:${STREET_ENDS})\s\d(?:\S*\s?){0,3}`, 'giu'),
  /(?<!\S)[@#]\S+/g,
  new RegExp(String.raw`(?<=\b(?:${LABELS})(?:\sis|\s?[:=])\s?|\b(?:id|named|called|password)\s)\S+`, 'gi'),
];

/** Words of courtesy, which say nothing about a tool, and numbers that are spelled out. */
const EMPTY_STEMS = new Set(
  stemsOf(`please kindly thanks thank hi hey hello want need like would could may might must shall let tell give help
  assist provide know also really us i'm i'd i've i'll we're what's that's there's can't something anything possible
  zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion`),
);

export function isPlainWord(word: string): boolean {
  return PLAIN_WORD.test(word) && !(word.length > MAX_UNSPACED_LENGTH && UNSPACED_SCRIPT.test(word));
}

/**
 * The words of a query that may be written into a description, in lower case. A capitalised word may be a name, and is taken
 * only if the catalog holds it already, as it does the name of a product.
 */
export function usableWords(query: string, isInCatalog: (stem: string) => boolean): string[] {
  const words = wordsOf(VALUES.reduce((rest, value) => rest.replace(value, ' '), query));

  return words.flatMap((word) => {
    const stem = stemOf(word);
    if (stem === undefined || EMPTY_STEMS.has(stem) || !isPlainWord(word)) return [];
    const lower = word.toLowerCase();
    return word !== lower && !isInCatalog(stem) ? [] : lower;
  });
}
