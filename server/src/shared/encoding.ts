// From a file's bytes to its text and back, for the server and the client alike.
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const NOT_UNICODE = 'It is neither UTF-8 nor UTF-16, so its text would be damaged. Save it as UTF-8 first.';

export const NOT_TEXT = 'It is not text, or is UTF-16 without a byte order mark. Save it as UTF-8.';

export interface Decoded {
  text: string;
  /** The encoding that its byte order mark names. Without a mark it is UTF-8. */
  mark: ReturnType<typeof getBOMEncoding>;
  /** False if some bytes are not valid in that encoding, and so are missing from the text. */
  isExact: boolean;
}

export function decode(bytes: Uint8Array): Decoded {
  const text = legacyHookDecode(bytes);
  const mark = getBOMEncoding(bytes);
  return { text, mark, isExact: !text.includes('\ufffd') || encode(text, mark).equals(bytes) };
}

export function encode(text: string, mark: Decoded['mark']): Buffer {
  const bytes = Buffer.from(mark ? `\ufeff${text}` : text, mark?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return mark === 'utf-16be' ? bytes.swap16() : bytes;
}

/** For text that is copied somewhere else. */
export function exactText({ text, isExact }: Decoded, name: string): string {
  if (!isExact) throw new Error(`${name}: ${NOT_UNICODE}`);
  return text;
}
