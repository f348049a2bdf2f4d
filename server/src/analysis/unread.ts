// Why a file could not be read, and whether a search through a folder may pass over it.
import { createReadStream } from 'node:fs';
import { locateList } from '../catalog/locator.ts';
import { firstError } from '../catalog/syntax-errors.ts';
import { NOT_UNICODE } from '../encoding.ts';
import { TOO_LARGE } from './disk.ts';
import { TOO_DEEP, type Document } from './document.ts';

const LONGEST_SIGN = 2100;

export const SIGN_OF_SEARCHES = /\bsearches['"”]?\s{0,9}:\s{0,60}\[/;

/** Narrower than `CATALOG_MARK`, since nothing else vouches for text that does not parse, and with any kind of quote. */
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

/** For a file that was not recognised: the cause, unless it surely holds nothing that `sign` looks for. */
export async function whyNotSkipped(document: Document, sign: RegExp): Promise<string | undefined> {
  const { source, unreadable, isJsonLines } = document;
  if (unreadable) return unreadable === TOO_LARGE && !(await streamShows(document, sign)) ? undefined : unreadable;
  const { text } = source.buffer;
  if (!shows(text, sign)) return undefined;
  const isLog = source.frame.isFirstOfMany && (isJsonLines || /"(?:messages|role)"/.test(text));
  return source.frame.value === undefined && !isLog ? whyNoCatalog(document) : undefined;
}

/** UTF-16 that was read as UTF-8 has a zero beside each letter. */
export function shows(text: string, sign: RegExp): boolean {
  return sign.test(text.replaceAll('\0', ''));
}

async function streamShows({ path, isJsonLines }: Document, sign: RegExp): Promise<boolean> {
  let overlap = '';
  for await (const piece of createReadStream(path, { encoding: 'latin1', highWaterMark: 1 << 20 })) {
    const text = overlap + String(piece);
    // Lines that are no tools are a log, which quotes tools but is no catalog.
    if (isJsonLines) return locateList(text.slice(Math.max(0, text.indexOf('{')))).list?.layout === 'lines';
    if (shows(text, sign)) return true;
    overlap = text.slice(-LONGEST_SIGN);
  }
  return false;
}

export function whyNoCatalog(document: Document): string {
  if (document.role === 'searches') return 'The catalog that it names cannot be read.';
  if (document.source.frame.isFirstOfMany)
    return 'It holds several JSON documents that are not tools. For a log of requests, use "toolwright logs".';
  return (
    whyUnparsed(document) ??
    'It holds no catalog: no list of tools with a name and an "input_schema", "inputSchema" or "parameters".'
  );
}

/** Why the file, apart from any list of tools in it, has no value. */
export function whyUnparsed({ source, unreadable }: Document): string | undefined {
  const { frame, buffer } = source;
  if (unreadable) return unreadable;
  if (frame.value !== undefined) return undefined;
  if (buffer.text.trim() === '') return 'It is empty.';
  if (frame.text.includes('\0')) return 'It is not text, or is UTF-16 without a byte order mark. Save it as UTF-8.';
  if (frame.tooDeep) return TOO_DEEP;
  const { offset, problem } = firstError(frame.text);
  const { line, character } = buffer.positionAt(source.fromFrame({ start: offset, end: offset }).start);
  return `It is not valid JSON at line ${line + 1}, column ${character + 1}: ${problem}.`;
}

/** Why figures or test results that rest on the file would mislead: only part of it could be read. */
export function whyIncomplete(document: Document): string | undefined {
  if (document.refusal) return document.refusal;
  if (document.isDamaged) return NOT_UNICODE;
  const hasBrokenEntry = document.catalog.broken.length > 0;
  return hasBrokenEntry ? 'It is not valid JSON; "toolwright check" shows where.' : whyUnparsed(document);
}

/** Of a repeated key only the last value counts, which in one of our own files hides searches or settings. */
export function whyAmbiguous({ source }: Document): string | undefined {
  return source.frame.hasDuplicateKeys
    ? 'It repeats a key, so the earlier value is lost; "toolwright check" shows where.'
    : undefined;
}
