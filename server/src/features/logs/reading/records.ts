import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { JSONParser } from '@streamparser/json';
import { LOG_CHUNK_BYTES } from '../../../shared/files.ts';
import { valueAt, type Json } from '../../../shared/json.ts';

import { eventReader, EVENT_LINE, parseLogged, SIGNS_OF_TRAFFIC, STARTS_AS_JSON, withoutPrefix } from './text.ts';

export interface RecordHandler {
  record: (record: Json) => void;
  /** For text that is not JSON. `loss` says what was lost, unless it is plainly not traffic. */
  malformed: (loss: string | undefined) => void;
}

interface Reader {
  write: (text: string) => void;
  end: () => void;
}

/** No request is larger. */
const MAX_LINE_LENGTH = 128 * 1024 * 1024;

/** Enough to tell the form of a log. */
const START_LENGTH = 1 << 16;

/** Streams JSON Lines, server-sent events, JSON documents or a JSON array, plain or in gzip, a record at a time. */
export async function readRecords(source: AsyncIterable<Buffer>, handler: RecordHandler): Promise<void> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let reader: Reader | undefined;
  let start = '';
  const begin = (): Reader => {
    const chosen = readerFor(start, handler);
    chosen.write(start);
    return chosen;
  };
  const sink = new Writable({
    write(bytes: Buffer, _encoding, done) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
      const text = decoder.decode(bytes, { stream: true });
      if (reader) reader.write(text);
      else if ((start += text).length >= START_LENGTH) reader = begin();
      done();
    },
  });
  try {
    const chunks = source[Symbol.asyncIterator]() as AsyncIterableIterator<Buffer>;
    const first = ((await chunks.next()).value as Buffer | undefined) ?? Buffer.alloc(0);
    const bytes = async function* (): AsyncGenerator<Buffer> {
      yield first;
      yield* chunks;
    };
    const isGzip = first[0] === 0x1f;
    await (isGzip ? pipeline(bytes, createGunzip({ chunkSize: LOG_CHUNK_BYTES }), sink) : pipeline(bytes, sink));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    handler.malformed(`its gzip data is cut off or damaged (${message})`);
  }
  (reader ?? begin()).end();
}

function readerFor(start: string, handler: RecordHandler): Reader {
  // In an array a comma would stand between two records.
  const hasRecordLines = /^\s*\[[^\n]*[^\s,[][ \t\r]*\n[{[]/.test(start);
  if (/^\s*\[\s*[{\]]/.test(start) && !hasRecordLines) return arrayReader(handler);
  return /^\s*\{[ \t]*\r?\n(?!\{)/.test(start) ? documentReader('$', handler) : lineReader(handler);
}

function lineReader(handler: RecordHandler): Reader {
  let rest = '';
  let number = 0;
  const parse = (text: string, lineNumber: number): void => {
    const record = parseLogged(withoutPrefix(text));
    if (record !== undefined) return handler.record(record);
    const mayBeTraffic = STARTS_AS_JSON.test(text) || SIGNS_OF_TRAFFIC.test(text);
    handler.malformed(mayBeTraffic ? `line ${lineNumber} is not valid JSON` : undefined);
  };
  let dataLine = 0;
  const readEvents = eventReader((data) => parse(data, dataLine));
  const take = (line: string): void => {
    number++;
    if (EVENT_LINE.test(line)) {
      readEvents(`${line}\n`);
      if (line.startsWith('data:')) dataLine = number;
      return;
    }
    if (dataLine > 0) readEvents('\n');
    if (line.trim() !== '') parse(line, number);
  };
  return {
    write(text) {
      const lines = text.split('\n');
      lines[0] = rest + lines[0]!;
      rest = lines.pop()!;
      if (rest.length > MAX_LINE_LENGTH) rest = rest.slice(0, START_LENGTH);
      lines.forEach(take);
    },
    end: () => [rest, ''].forEach(take),
  };
}

/** An array that starts with the user's message is one conversation, and not a list of records. */
function arrayReader(handler: RecordHandler): Reader {
  let isConversation: boolean | undefined;
  const messages: Json[] = [];
  const reader = documentReader('$.*', {
    ...handler,
    record(record) {
      isConversation ??= valueAt(record, ['role']) === 'user';
      if (isConversation) messages.push(record);
      else handler.record(record);
    },
  });
  return {
    write: reader.write,
    end() {
      reader.end();
      if (isConversation) handler.record(messages);
    },
  };
}

/** A document cannot be read on after a fault, so its rest counts as one malformed record. */
function documentReader(path: string, handler: RecordHandler): Reader {
  const parser = new JSONParser({ paths: [path], keepStack: false, separator: '' });
  let failed = false;
  parser.onValue = ({ value }): void => handler.record(value!);
  parser.onError = (): void => {
    if (!failed) handler.malformed('its JSON has a fault, after which nothing could be read');
    failed = true;
  };
  return {
    write(text) {
      if (!failed) parser.write(text);
    },
    end() {
      if (!failed && !parser.isEnded) parser.end();
    },
  };
}
