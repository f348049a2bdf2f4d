const HABITS: [sign: RegExp, advice: string][] = [
  [
    /^\/.+\/[dgimsuvy]*$/s,
    'Leave out the slashes and flags: Python takes them as text to match, and case is ignored already.',
  ],
  [/\(\?<[^=!]/, 'Python writes a named group as (?P<name>…).'],
  [/\\k</, 'Python refers to a named group with (?P=name).'],
  [
    /\\[pP]\{/,
    'Python has no \\p{…} classes. Its \\w, \\d and \\s cover all of Unicode, and [^\\W\\d_] is any letter.',
  ],
  [/\\u\{/, 'Python writes a code point as \\uXXXX or \\UXXXXXXXX.'],
  [/\\z/, 'Python writes the end of the text as \\Z.'],
  [/\[\^\](?!.*\])/, 'Python writes any character as [\\s\\S].'],
  [/^\*/, 'This is a regular expression, not a wildcard: write .* for any text, or leave it out.'],
  [/.\(\?i\)/, 'Leave out (?i): case is ignored already.'],
];

/** A pointer for a pattern that failed or found nothing, if it shows a habit from another dialect or from BM25. */
export function adviseOn(pattern: string): string | undefined {
  const habit = HABITS.find(([sign]) => sign.test(pattern));
  if (habit) return habit[1];
  if (!/^[\p{L}\p{N}'-]+( [\p{L}\p{N}'-]+)+$/u.test(pattern)) return undefined;
  return `Plain words match only as this exact phrase. For any of them write ${pattern.replaceAll(' ', '|')}, or use BM25.`;
}
