// What shows in a file's text that it is one of ours, whether or not it parses.
import { FORMATS } from '../sources/formats.ts';

export const SIGN_OF_SEARCHES =
  /\bsearches['"”]?\s{0,9}:\s{0,60}(?:\[|- [\s{]{0,9}(?:query|pattern|task|limit|expect|expectAny|reject)\b)/;
export const NAMES_SEARCHES = /\bsearches['"”]?\s{0,9}:/;

/** Narrower than a format's mark, since nothing else vouches for text that does not parse, and with any kind of quote. */
export const SIGN_OF_OUR_FILES = new RegExp(
  [
    /\b(?:input_schema|inputSchema|toolSpec|defer_loading)['"”]?\s{0,9}:/,
    /\bparameters['"”]\s{0,9}:\s{0,9}\{[^{}]{0,2000}?['"“](?:type|properties|required|\$defs)['"”]\s{0,9}:/,
    /\bfunction['"”]\s{0,9}:\s{0,9}\{\s{0,60}['"“](?:name|description)['"”]/,
    /\btype['"”]\s{0,9}:\s{0,9}['"“](?:mcp_toolset|tool_search_tool_|[a-z_]{1,30}_20\d{6}['"”])/,
    SIGN_OF_SEARCHES,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export const ANY_SIGN = new RegExp(
  [SIGN_OF_OUR_FILES, ...FORMATS.map(({ mark }) => mark)].map(({ source }) => source).join('|'),
  'i',
);

/** UTF-16 that was read as UTF-8 has a zero beside each letter. */
export function shows(text: string, sign: RegExp): boolean {
  return sign.test(text.includes('\0') ? text.replaceAll('\0', '') : text);
}
